footpath_test(windows_files SOURCES test_files.c LIBRARIES footpath-scratch)
