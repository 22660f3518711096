# footpath_write_notices(OUTPUT LIBRARIES [TITLE FILE]...) writes the licences of what a port
# carries: Footpath, each library in the folder that build-libraries made, the fonts, and under each
# TITLE the FILE that covers something more, such as a compiler's runtime.
function(footpath_write_notices output libraries)
  set(parts Footpath ${footpath_SOURCE_DIR}/LICENSE)
  file(GLOB files ${libraries}/notices/*.txt)
  foreach(file IN LISTS files)
    get_filename_component(title ${file} NAME_WE)
    list(APPEND parts ${title} ${file})
  endforeach()
  list(APPEND parts
    "The Inter font" /usr/share/doc/fonts-inter/copyright
    "The Material Icons font" /usr/share/doc/fonts-material-design-icons-iconfont/copyright
    ${ARGN}
    "The Apache License, to which the fonts refer" /usr/share/common-licenses/Apache-2.0)

  set(text "Footpath ${footpath_VERSION}, and the work of others that it contains\n")
  string(REPEAT = 80 rule)
  while(parts)
    list(POP_FRONT parts title file)
    file(READ ${file} licence)
    string(APPEND text "\n${rule}\n${title}\n${rule}\n\n${licence}")
  endwhile()
  # Written only if it has changed, so that nothing is rebuilt for it.
  file(WRITE ${output}.new "${text}")
  file(COPY_FILE ${output}.new ${output} ONLY_IF_DIFFERENT)
endfunction()
