<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantClash" class="vtkOctantClash" label="Octant Clash">
      <Documentation short_help="Find the parts that touch or run into each other."
                     long_help="Find the parts that touch or run into each other.">
        Checks each body of the Input against each body of the Surface, or the bodies of one
        assembly against each other if it is given as both. Adds the cell arrays Clash (0 clear, 1
        touching, 2 penetrating, 3 contained) and Clearance, the unsigned distance to another body
        in the data's unit. The second output has the lines where penetrating bodies meet. The field
        data holds ClashState and MinimumClearance, and in the arrays that start with Pair the same
        for each pair that is not clear, and for each body with its nearest.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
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
          The parts to check. The first output is this data with arrays added.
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
          The parts to check them against, which may be the Input again. A volume stands for its
          outer skin.
        </Documentation>
      </InputProperty>

      <OutputPort name="Parts" index="0"/>
      <OutputPort name="Lines" index="1"/>

      <DoubleVectorProperty name="Tolerance" command="SetTolerance"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          In the data's unit. Gaps and overlaps up to this count as touching. 0 takes the rounding
          of each pair's coordinates, which suits flat faces; for curved ones that mate, give the
          chord deviation of their meshes. The field data PairTolerance holds the values used.
        </Documentation>
      </DoubleVectorProperty>

      @SECOND_BODY_PROPERTIES@

      @SURFACE_BODY_PROPERTIES@

      <PropertyGroup label="Bodies of the Input">
        <Property name="InputBodiesFrom"/>
        <Property name="InputBodyArray"/>
      </PropertyGroup>

      <PropertyGroup label="Bodies of the Surface">
        <Property name="BodiesFrom"/>
        <Property name="BodyArray"/>
      </PropertyGroup>

      @BACKEND_PROPERTIES@

      <Hints>
        <ShowInMenu category="Octant"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
