<ServerManagerConfiguration>
  <ProxyGroup name="writers">
    <WriterProxy name="OctantTreeWriter" class="vtkOctantTreeWriter" label="Octant Tree Writer"
                 supports_parallel="1">
      <Documentation short_help="Save data with its octrees as an .octant file."
                     long_help="Save data with its arrays and its octrees as an .octant file.">
        Saves the current time step, with all its arrays and blocks. If saving fails, an earlier
        file of the same name stays intact.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <DataTypeDomain name="input_type" composite_data_supported="1">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>A mesh, points or a volume, or a composite of them.</Documentation>
      </InputProperty>

      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            panel_visibility="never">
        <Documentation>The .octant file.</Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="SaveTriangleTree" command="SetSaveTriangleTree"
                         number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          Saves the tree over the surface or a volume's skin, with its solids for the default Bodies
          From, Body Array and Material Array, for the mesh filters. It takes about 90 bytes per
          triangle.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="SavePointTree" command="SetSavePointTree" number_of_elements="1"
                         default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          Saves the tree over the points, for the point filters. It takes about 37 bytes per point.
          Images and rectilinear grids never get one.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Backend" command="SetBackend" number_of_elements="1"
                         default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Automatic"/>
          <Entry value="1" text="CUDA"/>
          <Entry value="2" text="CPU"/>
        </EnumerationDomain>
        <Documentation>Where the trees are built. Either backend can load them.</Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Device" command="SetDevice" number_of_elements="1"
                         default_values="0" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>The GPU to use, numbered from 0 as CUDA does.</Documentation>
      </IntVectorProperty>

      <Hints>
        <WriterFactory extensions="octant" file_description="Octant: Data with Octrees"/>
      </Hints>
    </WriterProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
