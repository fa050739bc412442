<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantPathLength" class="vtkOctantPathLength" label="Octant Path Length">
      <Documentation short_help="Measure how far a ray from each point runs within each material."
                     long_help="Measure how far a ray from each point runs within each material.">
        Adds the point array PathLength, in the data's unit, and one such array for each material.
        With a table of attenuation it adds Transmission, the share of a beam that gets through.
        Where bodies overlap or nest, the smallest owns the space. Holes are capped, with a warning.
        A ray without an answer gets NaN.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <InputArrayDomain name="vectors" attribute_type="point" number_of_components="3"
                          optional="1"/>
        <Documentation>
          The points that the rays start at. The output is this data with arrays added.
        </Documentation>
      </InputProperty>

      <InputProperty name="Surface" command="SetSurfaceConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <InputArrayDomain name="labels" attribute_type="cell" number_of_components="1"
                          optional="1"/>
        <Documentation>
          The mesh of the bodies. A volume stands for its outer skin.
        </Documentation>
      </InputProperty>

      @RAY_PROPERTIES@

      @SPECTRUM_PROPERTIES@

      <IntVectorProperty name="WriteMaterialLengths" command="SetWriteMaterialLengths"
                         number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add a point array for each material, with the length within it in the data's unit. It is
          called PathLength_ and the material's name, or else its id.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="WriteSegments" command="SetWriteSegments"
                         number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Fill the output Segments with a line for each stretch of a ray within one body. Its cell
          arrays are RayId, Body, Material and Length; a composite input also gives RayBlock.
        </Documentation>
      </IntVectorProperty>

      <PropertyGroup label="Extra Results">
        <Property name="WriteMaterialLengths"/>
        <Property name="WriteBandTransmissions"/>
        <Property name="WriteSegments"/>
      </PropertyGroup>

      @SURFACE_BODY_PROPERTIES@

      @SURFACE_MATERIAL_PROPERTIES@

      @BACKEND_PROPERTIES@

      <OutputPort name="Points" index="0"/>
      <OutputPort name="Segments" index="1"/>

      <Hints>
        <ShowInMenu category="Octant"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
