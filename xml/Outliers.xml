<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantOutliers" class="vtkOctantOutliers"
                 label="Octant Outliers">
      <Documentation short_help="Flag or remove the points that lie too far from the others."
                     long_help="Flag or remove the points that lie too far from the others.">
        Adds the point arrays OutlierScore, which is a point's distance to its neighbors over what
        the data around it leads one to expect, and Outlier: 1, 0, or -1 for a point that is not
        finite. The field data OutlierCount counts the outliers. The density may vary across the
        cloud, and no point is an outlier for being dense.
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
        <IntRangeDomain name="range" min="1"/>
        <Documentation>
          The number of nearest neighbors, from 1 to 1024, but at most half of the points. Clumps of
          up to so many strays are found. A lower count finds strays closer to a surface, and also
          flags more good points.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Threshold" command="SetThreshold"
                            number_of_elements="1" default_values="2">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          A point whose OutlierScore is above this is an outlier. It has no unit: an ordinary point
          scores about 1, and one twice as far from its neighbors scores 2.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="Remove" command="SetRemove"
                         number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Give only the points whose Outlier is 0, as vertices with all their point arrays and
          OriginalId. Those of a composite become one set, and also get OriginalBlock.
        </Documentation>
      </IntVectorProperty>

      @BACKEND_PROPERTIES@

      <Hints>
        <ShowInMenu category="Octant"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
