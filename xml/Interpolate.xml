<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantInterpolate" class="vtkOctantInterpolate"
                 label="Octant Interpolate">
      <Documentation short_help="Carry the arrays of scattered points over to other points."
                     long_help="Carry the arrays of scattered points over to other points.">
        Adds each point array of the Source, as a weighted mean over the nearest points, and Valid,
        which is 0 where no point is in range. The arrays are then NaN, -1 or empty. Integer, label
        and text arrays take the nearest point's value. An array of the Input that has the name of a
        result gets the suffix _Input.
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
          The points that get values, such as a slice or a grid. The output is this data with arrays
          added.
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
        <InputArrayDomain name="scalars" attribute_type="point" number_of_components="1"
                          optional="1"/>
        <Documentation>
          The points that have the values, such as particles or measurements.
        </Documentation>
      </InputProperty>

      <IntVectorProperty name="Kernel" command="SetKernel"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Shepard"/>
          <Entry value="1" text="Nearest"/>
          <Entry value="2" text="Gaussian"/>
          <Entry value="3" text="SPH"/>
        </EnumerationDomain>
        <Documentation>
          The weight of a point at the distance d, where R is Radius, or the distance to the last of
          the Count nearest. Shepard: d to the minus Power, so a point on a source point takes its
          value, or the mean of those that coincide there. Nearest: only the nearest counts, and
          every array keeps its type. Gaussian: exp(-(Sharpness d / R)^2), which smooths at the
          source's own points too. SPH: the quintic spline W of smoothing length R / 3, as
          vtkSPHQuinticKernel.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Count" command="SetCount"
                         number_of_elements="1" default_values="16">
        <IntRangeDomain name="range" min="1"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Kernel"
                                   value="1" inverse="1"/>
        </Hints>
        <Documentation>
          The number of nearest points that count if Radius is 0, from 1 to 1024.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Radius" command="SetRadius"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          In the data's unit, and inclusive. All points within it count, and no others. 0 takes the
          Count nearest, however far they are.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Power" command="SetPower"
                            number_of_elements="1" default_values="2">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Kernel"
                                   value="0"/>
        </Hints>
        <Documentation>Positive. A higher power favors the nearest points more.</Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Sharpness" command="SetSharpness"
                            number_of_elements="1" default_values="2">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Kernel"
                                   value="2"/>
        </Hints>
        <Documentation>Positive. The weight at the distance R is exp(-Sharpness^2).</Documentation>
      </DoubleVectorProperty>

      <StringVectorProperty name="MassArray" command="SetInputArrayToProcess"
                            number_of_elements="5" element_types="0 0 0 0 2"
                            default_values="0;1;0;0;None" default_values_delimiter=";">
        <ArrayListDomain name="array_list" input_domain_name="scalars" none_string="None">
          <RequiredProperties>
            <Property name="Source" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Kernel"
                                   value="3"/>
        </Hints>
        <Documentation>
          The Source's point array of particle masses, for SPH. With it and Density Array, the
          result is the sum of mass / density * value * W, which fades to 0 past a free surface; set
          Radius to three smoothing lengths. With neither, it is the mean weighted by W.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="DensityArray" command="SetInputArrayToProcess"
                            number_of_elements="5" element_types="0 0 0 0 2"
                            default_values="1;1;0;0;None" default_values_delimiter=";">
        <ArrayListDomain name="array_list" input_domain_name="scalars" none_string="None">
          <RequiredProperties>
            <Property name="Source" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Kernel"
                                   value="3"/>
        </Hints>
        <Documentation>
          The Source's point array of densities, in mass per cube of the data's unit.
        </Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="Dimensions" command="SetDimensions"
                         number_of_elements="1" default_values="3" panel_visibility="advanced">
        <IntRangeDomain name="range" min="2" max="3"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Kernel"
                                   value="3"/>
        </Hints>
        <Documentation>
          Those of the simulation that gave the masses and densities: 2 for a plane, where densities
          are per area, or 3.
        </Documentation>
      </IntVectorProperty>

      @BACKEND_PROPERTIES@

      <Hints>
        <ShowInMenu category="Octant"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
