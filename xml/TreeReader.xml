<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="OctantTreeReader" class="vtkOctantTreeReader" label="Octant Tree Reader">
      <Documentation short_help="Read an .octant file: data with its octrees."
                     long_help="Read data with its arrays and its octrees from an .octant file.">
        Save Data writes such files. An Octant filter that is given this geometry loads the file's
        tree instead of building one, and its field data OctantTreeReused is 1. Trees that another
        release of Octant saved are built anew.
      </Documentation>

      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            animateable="0" panel_visibility="never">
        <FileListDomain name="files"/>
        <Documentation>The .octant file.</Documentation>
      </StringVectorProperty>

      <Hints>
        <ReaderFactory extensions="octant" file_description="Octant: Data with Octrees"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
