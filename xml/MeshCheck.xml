<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantMeshCheck" class="vtkOctantMeshCheck" label="Octant Mesh Check">
      <Documentation short_help="Flag the defects of a mesh."
                     long_help="Flag holes, flipped faces, self-intersections and other defects.">
        Checks each body by itself, with coincident points welded and narrow cracks sewn. The cell
        array Defect is 0 for a sound cell, and else the highest that applies of 1 Open, 2
        NonManifold, 3 Flipped, 4 Degenerate, 5 Duplicate and 6 SelfIntersecting. Each is also an
        array of flags, as is Sewn, for cracks and T-junctions that count as joined. Shell numbers
        the connected surfaces. The field data holds a count for each, such as OpenCount, and
        BodyVolume, BodyArea and BodyHoleCount.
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
          The mesh to check. The output is this data with arrays added. A volume stands for its
          outer skin.
        </Documentation>
      </InputProperty>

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
