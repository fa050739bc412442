<?xml version="1.0"?>
<!-- A new user's first job, for ParaView's test player. It stops at the first step that fails. -->
<pqevents>
  <!-- Tools > Manage Plugins > Load New -->
  <pqevent object="pqClientMainWindow/menubar/menuTools" command="activate" arguments="actionManage_Plugins"/>
  <pqevent object="pqClientMainWindow/PluginManagerDialog/splitter/localGroup/loadLocal" command="activate" arguments=""/>
  <pqevent object="pqClientMainWindow/PluginManagerDialog/@plugin_dialog@" command="filesSelected" arguments="$PARAVIEW_TEST_ROOT/Octant.so"/>
  <pqevent object="pqClientMainWindow/PluginManagerDialog/buttonBox/1QPushButton0" command="activate" arguments=""/>

  <!-- File > Open, for the part and then for the scan -->
  <pqevent object="pqClientMainWindow/menubar/menu_File" command="activate" arguments="actionFileOpen"/>
  <pqevent object="pqClientMainWindow/FileOpenDialog" command="filesSelected" arguments="$PARAVIEW_DATA_ROOT/cube.obj"/>
  <pqevent object="pqClientMainWindow/propertiesDock/propertiesPanel/Accept" command="activate" arguments=""/>
  <pqevent object="pqClientMainWindow/menubar/menu_File" command="activate" arguments="actionFileOpen"/>
  <pqevent object="pqClientMainWindow/FileOpenDialog" command="filesSelected" arguments="$PARAVIEW_DATA_ROOT/scan.xyz"/>
  <pqevent object="pqClientMainWindow/pqSelectReaderDialog/listWidget" command="currentChangedbyItemName" arguments="Octant Particle Reader"/>
  <pqevent object="pqClientMainWindow/pqSelectReaderDialog/okButton" command="activate" arguments=""/>
  <pqevent object="pqClientMainWindow/propertiesDock/propertiesPanel/Accept" command="activate" arguments=""/>

  <!-- Filters > Octant > Octant Surface Distance, with the scan as Input and the part as Surface -->
  <pqevent object="pqClientMainWindow/menubar" command="activate" arguments="menuFilters"/>
  <pqevent object="pqClientMainWindow/menubar/menuFilters/Octant" command="activate" arguments="OctantSurfaceDistance"/>
  <pqevent object="pqClientMainWindow/SelectInputDialog/buttonFrame/Input" command="set_boolean" arguments="true"/>
  <pqevent object="pqClientMainWindow/SelectInputDialog/pipelineView" command="currentChanged" arguments="/0/1|0"/>
  <pqevent object="pqClientMainWindow/SelectInputDialog/buttonFrame/Surface" command="set_boolean" arguments="true"/>
  <pqevent object="pqClientMainWindow/SelectInputDialog/pipelineView" command="currentChanged" arguments="/0/0|0"/>
  <pqevent object="pqClientMainWindow/SelectInputDialog/buttonBox/1QPushButton0" command="activate" arguments=""/>
  <pqevent object="pqClientMainWindow/propertiesDock/propertiesPanel/scrollArea/qt_scrollarea_viewport/scrollAreaWidgetContents/PropertiesFrame/ProxyPanel/Tolerance/DoubleLineEdit0" command="set_string" arguments="0.3"/>
  <pqevent object="pqClientMainWindow/propertiesDock/propertiesPanel/Accept" command="activate" arguments=""/>
  <pqevent object="pqClientMainWindow/menubar/menu_View" command="activate" arguments="Python Shell"/>
  <pqevent object="pqClientMainWindow/pythonShellDock/pythonShell/consoleWidget" command="executeCommand" arguments="import checks; checks.check_distances(); checks.check_icons()"/>

  <!-- The panel's ? button -->
  <pqevent object="pqClientMainWindow/propertiesDock/propertiesPanel/Help" command="activate" arguments=""/>
  <pqcheck object="pqClientMainWindow/pqHelpWindow/1QTextBrowser0" property="documentTitle" arguments="@help_title@"/>

  <!-- Sources > Octant > Octant Status -->
  <pqevent object="pqClientMainWindow/menubar" command="activate" arguments="menuSources"/>
  <pqevent object="pqClientMainWindow/menubar/menuSources/Octant" command="activate" arguments="OctantStatus"/>
  <pqcheck object="pqClientMainWindow/propertiesDock/propertiesPanel/scrollArea/qt_scrollarea_viewport/scrollAreaWidgetContents/PropertiesFrame/ProxyPanel/Report" property="visible" arguments="true"/>
  <pqevent object="pqClientMainWindow/propertiesDock/propertiesPanel/Accept" command="activate" arguments=""/>
  <pqevent object="pqClientMainWindow/pythonShellDock/pythonShell/consoleWidget" command="executeCommand" arguments="checks.check_status()"/>
</pqevents>
