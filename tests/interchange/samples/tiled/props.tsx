<?xml version="1.0"?>
<tileset name="props" tilewidth="16" tileheight="16">
 <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>
