<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantContacts" class="vtkOctantContacts"
                 label="Octant Contacts">
      <Documentation short_help="Find the contacts among spheres, and their network."
                     long_help="Find the contacts among spheres, and their network.">
        Takes each point as the center of a sphere. Two spheres touch if their centers are at most
        the sum of their radii apart. Adds the point arrays Coordination, the number of contacts,
        CandidateCount, and MaxOverlap, in the data's unit, and the field data ContactCount,
        MeanCoordination and FabricTensor. The second output has a line for each contact. The points
        of all blocks are one set. A point without an answer gets NaN, or -1 for a count.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <InputArrayDomain name="radii" attribute_type="point" number_of_components="1"
                          optional="1"/>
        <Documentation>The centers. The first output is this data with arrays added.</Documentation>
      </InputProperty>

      <OutputPort name="Particles" index="0"/>
      <OutputPort name="Network" index="1"/>

      <StringVectorProperty name="RadiusArray" command="SetInputArrayToProcess"
                            number_of_elements="5" element_types="0 0 0 0 2"
                            default_values="0;0;0;0;Radius" default_values_delimiter=";">
        <ArrayListDomain name="array_list" input_domain_name="radii" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <!-- Left alone, the domain would pick the first array. -->
          <NoDefault/>
          <PropertyWidgetDecorator type="GenericDecorator" mode="enabled_state" property="Radius"
                                   value="0"/>
        </Hints>
        <Documentation>
          The point array of radii, in the data's unit, which serves while Radius is 0. The default
          stands for an array named radius in any case, if there is one; the panel shows Radius (?)
          unless the case matches too. A point whose radius is negative or not finite is skipped.
          The field data RadiusArray names the array used.
        </Documentation>
      </StringVectorProperty>

      <DoubleVectorProperty name="Radius" command="SetRadius"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          One radius for all spheres, in the data's unit, in place of the array. 0 takes the array,
          and without one a radius that gives a typical sphere about six contacts, with a warning.
          The field data Radius holds the value used.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Gap" command="SetGap"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          CandidateCount counts the spheres whose surfaces are at most this far away, in the data's
          unit, with those that touch. It changes nothing else.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="WriteNetwork" command="SetWriteNetwork"
                         number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          Fill the output Network with a line for each contact, with the cell arrays Overlap,
          Normal (from the first sphere to the second), FirstId, SecondId and Wrapped (1 across a
          periodic face). On large data this takes most of the time and memory.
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
