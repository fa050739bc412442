<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantClusters" class="vtkOctantClusters"
                 label="Octant Clusters">
      <Documentation short_help="Group points into clusters, by friends-of-friends or DBSCAN."
                     long_help="Group points into clusters, by friends-of-friends or DBSCAN.">
        Adds the point arrays ClusterId, which is 0 for the largest cluster, and ClusterSize, in
        points, and the field data ClusterCount. Both arrays are -1 for noise. The points of all
        blocks are one set.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>The points. The output is this data with arrays added.</Documentation>
      </InputProperty>

      <DoubleVectorProperty name="Radius" command="SetRadius"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          The distance up to which points are linked, in the data's unit. 0 takes a radius that
          gives a typical point about 16 neighbors, or twice Min Points if that is more, up to 1024.
          The field data Radius holds the value used.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="MinPoints" command="SetMinPoints"
                         number_of_elements="1" default_values="1">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>
          Only a point with this many points within the radius, itself included, links others. Any
          other point joins the nearest such point within the radius, or else is noise. 1 is
          friends-of-friends, in which a lone point is a cluster. More is DBSCAN, with
          scikit-learn's min_samples.
        </Documentation>
      </IntVectorProperty>

      @PERIODIC_PROPERTIES@

      @BACKEND_PROPERTIES@

      <Hints>
        <ShowInMenu category="Octant"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
