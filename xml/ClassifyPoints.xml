<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantClassifyPoints" class="vtkOctantClassifyPoints"
                 label="Octant Classify Points">
      <Documentation short_help="Find the body and the material that each point is in."
                     long_help="Find the body and the material that each point is in.">
        Adds the point arrays Body and Material, which are -1 outside, and BodyCount, the number of
        bodies around the point. Where bodies nest or overlap, the smallest owns the point. A point
        on a solid's surface is inside it. The surface may be unwelded, cracked, flipped or holed.
        The field data BodyIds, BodyNames and PointsPerBody have a row for each body.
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
          The points to classify. The output is this data with arrays added.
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
          The mesh around the bodies, such as an assembly or a phantom. A volume stands for its
          outer skin.
        </Documentation>
      </InputProperty>

      <IntVectorProperty name="WriteWindingNumber" command="SetWriteWindingNumber"
                         number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add the point array WindingNumber: how many times the solids wrap around the point. It is
          0 outside, 1 within one closed solid, and fractional near a hole.
        </Documentation>
      </IntVectorProperty>

      @SURFACE_BODY_PROPERTIES@

      @SURFACE_MATERIAL_PROPERTIES@

      @BACKEND_PROPERTIES@

      <Hints>
        <ShowInMenu category="Octant"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
