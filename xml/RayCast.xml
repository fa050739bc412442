<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantRayCast" class="vtkOctantRayCast"
                 label="Octant Ray Cast">
      <Documentation short_help="Find where a ray from each point first hits a surface."
                     long_help="Find where a ray from each point first hits a surface.">
        Adds the point arrays HitDistance, in the data's unit, HitPoint, HitNormal, which points out
        of a solid, HitCell, HitBody and HitMaterial. A composite surface also gives HitBlock. A ray
        that misses gets NaN, or -1 for an id. No ray slips through an edge or a vertex. The field
        data HitCount counts the rays that hit.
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
          The points at which the rays start. The output is this data with arrays added.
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
          The mesh that the rays hit. A volume stands for its outer skin.
        </Documentation>
      </InputProperty>

      @RAY_PROPERTIES@

      @SURFACE_BODY_PROPERTIES@

      @SURFACE_MATERIAL_PROPERTIES@

      @BACKEND_PROPERTIES@

      <Hints>
        <ShowInMenu category="Octant"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
