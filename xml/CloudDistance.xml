<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantCloudDistance" class="vtkOctantCloudDistance" label="Octant Cloud Distance">
      <Documentation short_help="Measure the distance from each point to the nearest of another set."
                     long_help="Measure the distance from each point to the nearest of another set.">
        Adds the point arrays Distance, in the data's unit and never negative, NearestId, Offset
        (the vector from the nearest point to this one) and WithinTolerance. A composite source also
        gives NearestBlock. The field data holds DistanceMin, DistanceMax, DistanceMean,
        DistanceRMS, DistanceMaxAbs (the one-sided Hausdorff distance) and FractionWithinTolerance.
        A point without an answer gets NaN, or -1 for an id.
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

      <InputProperty name="Source" command="SetSourceConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>
          The points to measure against, such as an earlier scan. Its cells play no part: for the
          distance to a mesh, use Octant Surface Distance.
        </Documentation>
      </InputProperty>

      <DoubleVectorProperty name="MaxDistance" command="SetMaxDistance"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          In the data's unit; 0 sets no limit. Points with no source point within it get NaN for
          Distance and are left out of its statistics. It is inclusive, and allows for the rounding
          of the coordinates as a search radius does.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Tolerance" command="SetTolerance"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          In the data's unit; 0 takes 0.1% of the source's diagonal, far strays aside. The point
          array WithinTolerance is 1 where Distance is at most this. Max Distance caps it, and the
          field data Tolerance holds the value used.
        </Documentation>
      </DoubleVectorProperty>

      @BACKEND_PROPERTIES@

      <Hints>
        <ShowInMenu category="Octant"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
