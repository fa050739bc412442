<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantNormals" class="vtkOctantNormals"
                 label="Octant Normals">
      <Documentation short_help="Estimate the surface normal at each point of a cloud."
                     long_help="Estimate the surface normal at each point of a cloud.">
        Fits a plane to each point and its neighbors, and adds the point arrays Normals, Curvature
        (0 on a plane, up to 1/3), Planarity and Linearity (both 0 to 1). None has a unit. Points on
        a line have a NaN normal, and coincident points NaN in all four.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>The points. Those of all blocks are one set.</Documentation>
      </InputProperty>

      <IntVectorProperty name="Count" command="SetCount"
                         number_of_elements="1" default_values="16">
        <IntRangeDomain name="range" min="2"/>
        <Documentation>
          The number of nearest neighbors beside the point itself, from 2 to 1024. More smooth out
          noise, and fewer keep edges and thin walls. Not used if Radius is above 0.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Radius" command="SetRadius"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          In the data's unit, and inclusive. If above 0, the neighbors are all points within it, in
          place of the Count nearest. For a scan made of lines, let it span the gap between them.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="Orientation" command="SetOrientation"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Consistent"/>
          <Entry value="1" text="Viewpoint"/>
          <Entry value="2" text="Direction"/>
          <Entry value="3" text="None"/>
        </EnumerationDomain>
        <Documentation>
          Which way the normals face. Consistent: as their neighbors do, outward on closed shapes
          and upward on open ones. Viewpoint: toward a position, such as the scanner's. Direction:
          along a vector. None: either way. The last three take about half the time.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Viewpoint" command="SetViewpoint"
                            number_of_elements="3" default_values="0 0 0">
        <Documentation>The position that the normals face, in the data's unit.</Documentation>
      </DoubleVectorProperty>

      <PropertyGroup label="Viewpoint" panel_widget="InteractiveHandle">
        <Property name="Viewpoint" function="WorldPosition"/>
        <Property name="Input" function="Input"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Orientation" value="1"/>
        </Hints>
      </PropertyGroup>

      <DoubleVectorProperty name="Direction" command="SetDirection"
                            number_of_elements="3" default_values="0 0 1">
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Orientation" value="2"/>
        </Hints>
        <Documentation>The vector, of any length, that no normal points against.</Documentation>
      </DoubleVectorProperty>

      @BACKEND_PROPERTIES@

      <Hints>
        <ShowInMenu category="Octant"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
