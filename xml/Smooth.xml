<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantSmooth" class="vtkOctantSmooth"
                 label="Octant Smooth">
      <Documentation short_help="Smooth a mesh or a point set without shrinking it, or diffuse an array."
                     long_help="Smooth a mesh or a point set without shrinking it, or diffuse an array.">
        Moves the points by Taubin's method, or diffuses a point array. Coincident points of a mesh
        are one, so unwelded meshes and blocks do not tear. Adds the point array Displacement: the
        step from each old position, in the data's unit, or from each old value. The field data
        SmoothIterations holds the number of iterations.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <InputArrayDomain name="fields" attribute_type="point" optional="1"/>
        <Documentation>
          A mesh, lines, or a point set. Of a volume only the skin moves, and its arrays diffuse as
          a point set's do.
        </Documentation>
      </InputProperty>

      <StringVectorProperty name="Array" command="SetInputArrayToProcess"
                            number_of_elements="5" element_types="0 0 0 0 2"
                            default_values="0;0;0;0;None" default_values_delimiter=";">
        <ArrayListDomain name="array_list" input_domain_name="fields" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
        </Hints>
        <Documentation>
          A point array of real numbers to diffuse, which is then replaced, or None to move the
          points. Integers and labels are refused. NaN stays where it is, and does not spread.
        </Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="Iterations" command="SetIterations"
                         number_of_elements="1" default_values="20">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>From 0 to 100,000. More of them smooth away wider bumps.</Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="KeepBoundaries" command="SetKeepBoundaries"
                         number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Leave the points on a mesh's open rims as they are, in position or value. Otherwise a rim
          is smoothed as a curve of its own, which keeps its size and its corners.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="KeepCreases" command="SetKeepCreases"
                         number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Leave the points as they are on the edges at which a mesh branches, or turns by more than
          Crease Angle, and where lines do.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="CreaseAngle" command="SetCreaseAngle"
                            number_of_elements="1" default_values="45">
        <DoubleRangeDomain name="range" min="0" max="180"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="KeepCreases"
                                   value="1"/>
        </Hints>
        <Documentation>
          In degrees, between the normals of the two polygons at an edge.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="Count" command="SetCount"
                         number_of_elements="1" default_values="16">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>
          The number of nearest neighbors in a point set, from 1 to 1024. Raise it where the noise
          is as large as the points are apart. A mesh uses its edges instead.
        </Documentation>
      </IntVectorProperty>

      @BACKEND_PROPERTIES@

      <Hints>
        <ShowInMenu category="Octant"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
