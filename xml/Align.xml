<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantAlign" class="vtkOctantAlign" label="Octant Align">
      <Documentation short_help="Move a scan rigidly onto a mesh or an earlier scan."
                     long_help="Move a scan rigidly onto a mesh or an earlier scan.">
        Moves the input onto the target by point-to-plane ICP, and adds the point arrays Distance,
        in the data's unit and negative inside a mesh, and WithinTolerance. The field data holds
        Transform (a 4x4 matrix, row by row), RMSBefore and RMSAfter (of the distances of the kept
        points), Overlap (the share of the input that lies on the target), Converged, Iterations and
        the statistics of Distance. Converged is 0, with a warning, if the fit has not come to rest
        or the shapes disagree where they meet. Directions that the target leaves open, as along a
        plane, are not moved along.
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
          The data to move, such as a scan. The output has double points. An image or a rectilinear
          grid becomes a structured grid. Against a mesh, a volume is fitted by its skin.
        </Documentation>
      </InputProperty>

      <InputProperty name="Target" command="SetTargetConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>
          What the input is laid onto: a mesh if it has surface or volume cells, and else its
          points. A volume stands for its outer skin.
        </Documentation>
      </InputProperty>

      <DoubleVectorProperty name="KeptFraction" command="SetKeptFraction"
                            number_of_elements="1" default_values="0.9">
        <DoubleRangeDomain name="range" min="0" max="1"/>
        <Documentation>
          The largest share of the input's points, the closest, that is fitted: above 0 and at most
          1. The overlap with the target is found within it, down to about 30% of the input, and
          other points count for less. 1 is plain least squares.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="Start" command="SetStart"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Automatic"/>
          <Entry value="1" text="As Given"/>
        </EnumerationDomain>
        <Documentation>
          As Given refines the input's own pose. Automatic also starts from the target's centre and
          principal axes and from where the shapes are alike, and of the results that fit best takes
          the one that moves least. It lays a moved copy of the target back point for point.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Tolerance" command="SetTolerance"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          In the data's unit; 0 takes 0.1% of the target's diagonal. The point array WithinTolerance
          is 1 where Distance is at most this far from 0. It has no effect on the fit.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="MaxIterations" command="SetMaxIterations"
                         number_of_elements="1" default_values="100" panel_visibility="advanced">
        <IntRangeDomain name="range" min="1" max="10000"/>
        <Documentation>
          The most iterations on each of the growing samples of the points. If the last does not
          converge, the field data Converged is 0 and there is a warning.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="TurnAllVectors" command="SetTurnAllVectors"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Turn every floating-point array of three components with the data. If off, only the active
          normals and vectors are turned, and arrays named Normal or Normals.
        </Documentation>
      </IntVectorProperty>

      @BACKEND_PROPERTIES@

      <Hints>
        <ShowInMenu category="Octant"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
