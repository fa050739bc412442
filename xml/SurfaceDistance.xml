<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantSurfaceDistance" class="vtkOctantSurfaceDistance"
                 label="Octant Surface Distance">
      <Documentation short_help="Measure the signed distance from each point to a surface."
                     long_help="Measure the signed distance from each point to a surface.">
        Adds the point arrays Distance, in the data's unit and negative inside, and WithinTolerance.
        The surface may be unwelded, cracked, flipped or holed. The field data holds DistanceMin,
        DistanceMax, DistanceMean, DistanceRMS, DistanceMaxAbs (the one-sided Hausdorff distance at
        the input's points) and FractionWithinTolerance. A point without an answer gets NaN, or -1
        for an id.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>
          The points to measure, such as a scan. The output is this data with arrays added.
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
          The mesh to measure against, such as a CAD part. A volume stands for its outer skin.
        </Documentation>
      </InputProperty>

      @SIGN_PROPERTY@

      <DoubleVectorProperty name="MaxDistance" command="SetMaxDistance"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          In the data's unit; 0 sets no limit. Points farther from the surface, on either side, get
          NaN for Distance and are left out of its statistics.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Tolerance" command="SetTolerance"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          In the data's unit; 0 takes 0.1% of the diagonal of the box around the surface's
          triangles, in which unused points do not count, but a stray triangle does. The point array
          WithinTolerance is 1 where Distance is at most this far from 0. Max Distance caps it, and
          the field data Tolerance holds the value used.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="WriteClosestPoint" command="SetWriteClosestPoint"
                         number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add the point array ClosestPoint: the nearest position on the surface.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="WriteClosestCell" command="SetWriteClosestCell"
                         number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add the point array ClosestCell: the id of the surface's nearest cell, the lowest of
          equally near ones. A composite surface also gives ClosestBlock.
        </Documentation>
      </IntVectorProperty>

      @SURFACE_BODY_PROPERTIES@

      <PropertyGroup label="Extra Arrays">
        <Property name="WriteClosestPoint"/>
        <Property name="WriteClosestCell"/>
      </PropertyGroup>

      <PropertyGroup label="Bodies">
        <Property name="BodiesFrom"/>
        <Property name="BodyArray"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Sign"
                                   value="3" inverse="1"/>
        </Hints>
      </PropertyGroup>

      @BACKEND_PROPERTIES@

      <Hints>
        <ShowInMenu category="Octant"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
