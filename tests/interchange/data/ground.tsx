<?xml version="1.0" encoding="UTF-8"?>
<tileset name="ground" tilewidth="16" tileheight="16" objectalignment="topleft">
 <image source="not-here.png" width="64" height="64"/>
 <tile id="1">
  <objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="2" class="mud">
  <properties><property name="cost" type="float" value="2.5"/></properties>
 </tile>
 <tile id="3">
  <objectgroup/>
  <properties>
   <property name="solid" type="bool" value="false"/>
   <property name="roof" type="class">
    <properties><property name="solid" type="bool" value="true"/></properties>
   </property>
  </properties>
 </tile>
 <tile id="9">
  <properties><property name="solid" value="true"/></properties>
 </tile>
</tileset>
