<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantWallThickness" class="vtkOctantWallThickness"
                 label="Octant Wall Thickness">
      <Documentation short_help="Measure how thick a solid is behind each cell of its surface."
                     long_help="Measure how thick a solid is behind each cell of its surface.">
        Adds the cell arrays Thickness, in the data's unit, and TooThin. Each body is measured
        alone, with its holes capped. A cell with no solid behind it, such as one of a sheet, gets
        NaN and -1. The field data holds ThicknessMin, TypicalThickness, AreaTooThin and
        AreaMeasured.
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
          The mesh to measure. The output is this data with arrays added. A volume stands for its
          outer skin.
        </Documentation>
      </InputProperty>

      <IntVectorProperty name="Method" command="SetMethod"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Ray"/>
          <Entry value="1" text="Sphere"/>
        </EnumerationDomain>
        <Documentation>
          Ray: the length through the solid along the normal. Sphere: the diameter of the largest
          ball that touches the cell's centroid and cuts no opposing face, which is one that makes a
          wedge of under 50 degrees with this one. It is slower and never larger, and also finds
          thin places that lie aslant.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="MinimumThickness" command="SetMinimumThickness"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          In the data's unit; 0 takes half of the field data TypicalThickness. The cell array
          TooThin is 1 where Thickness is less, and the field data MinimumThickness holds the value
          used.
        </Documentation>
      </DoubleVectorProperty>

      @INPUT_BODY_PROPERTIES@

      <PropertyGroup label="Bodies">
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
