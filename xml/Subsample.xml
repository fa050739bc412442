<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantSubsample" class="vtkOctantSubsample"
                 label="Octant Subsample">
      <Documentation short_help="Thin a point set to a least spacing."
                     long_help="Thin a point set to a least spacing.">
        Keeps points so that no two are closer than Spacing, and every input point is within it of a
        kept one. The output has the kept points with their point arrays, and OriginalId. The points
        of all blocks are one set, and a composite also gives OriginalBlock.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>The points to thin. Cells are not kept.</Documentation>
      </InputProperty>

      <DoubleVectorProperty name="Spacing" command="SetSpacing"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          In the data's unit; 0 takes the distance within which a typical point has 8 neighbors,
          which keeps about a quarter of them. The field data Spacing holds the value used.
        </Documentation>
      </DoubleVectorProperty>

      @BACKEND_PROPERTIES@

      <Hints>
        <ShowInMenu category="Octant"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
