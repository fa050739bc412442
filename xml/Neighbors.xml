<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantNeighbors" class="vtkOctantNeighbors"
                 label="Octant Neighbors">
      <Documentation short_help="Find the nearest neighbors of each point, or those in a radius."
                     long_help="Find the nearest neighbors of each point, or those in a radius.">
        Adds the point arrays MeanDistance and NearestDistance, in the data's unit, NeighborCount,
        NearestId, and Density, in neighbors per volume of the ball searched. A point is not its own
        neighbor; its duplicates are. The points of all blocks are one set, and a composite also
        gets NearestBlock. A point without an answer gets NaN, or -1 for an id or a count.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <InputArrayDomain name="radii" attribute_type="point" number_of_components="1"
                          optional="1"/>
        <Documentation>The points. The first output is this data with arrays added.</Documentation>
      </InputProperty>

      <OutputPort name="Points" index="0"/>
      <OutputPort name="Graph" index="1"/>

      <IntVectorProperty name="Search" command="SetSearch"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Nearest"/>
          <Entry value="1" text="Radius"/>
        </EnumerationDomain>
        <Documentation>
          Whether neighbors are the Count nearest points, or all points within a radius.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Count" command="SetCount"
                         number_of_elements="1" default_values="16">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>
          The number of nearest neighbors, from 1 to 1024. In a search by radius it limits only the
          ids written, and is the number of neighbors that a Radius of 0 aims at.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Radius" command="SetRadius"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Search"
                                   value="1"/>
        </Hints>
        <Documentation>
          In the data's unit, and inclusive; 0 takes a radius that gives a typical point about Count
          neighbors, or a smaller one if a dense clump would get over 64 times that. The field data
          Radius holds the value used.
        </Documentation>
      </DoubleVectorProperty>

      <StringVectorProperty name="RadiusArray" command="SetInputArrayToProcess"
                            number_of_elements="5" element_types="0 0 0 0 2"
                            default_values="0;0;0;0;None" default_values_delimiter=";">
        <ArrayListDomain name="array_list" input_domain_name="radii" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <!-- Left alone, the domain would pick the first array. -->
          <NoDefault/>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Search"
                                   value="1"/>
        </Hints>
        <Documentation>
          A point array that gives each point its own radius in place of Radius, in the data's unit.
          A point whose radius is negative or not finite gets no answer.
        </Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="WriteIds" command="SetWriteIds"
                         number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add the point array NeighborIds: Count components, nearest first, padded with -1. A
          composite also gets NeighborBlocks.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="WriteGraph" command="SetWriteGraph"
                         number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Fill the output Graph with a line for each pair in which either point is a neighbor of the
          other, with the cell arrays Length and Wrapped (1 across a periodic face).
        </Documentation>
      </IntVectorProperty>

      <PropertyGroup label="Extra Output">
        <Property name="WriteIds"/>
        <Property name="WriteGraph"/>
      </PropertyGroup>

      @PERIODIC_PROPERTIES@

      @BACKEND_PROPERTIES@

      <Hints>
        <ShowInMenu category="Octant"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
