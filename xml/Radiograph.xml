<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantRadiograph" class="vtkOctantRadiograph" label="Octant Radiograph">
      <Documentation short_help="Make the image that a beam through a mesh casts on a detector."
                     long_help="Make the image that a beam through a mesh casts on a detector.">
        Makes an image at the detector's pose, with the point array PathLength in the data's unit.
        With a table of attenuation it has Transmission, from 0 to 1, and the field data
        AbsorbedEnergy holds the share of the beam that each of the BodyIds takes out. Where bodies
        overlap or nest, the smallest owns the space. Holes are capped, with a warning.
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
          The mesh of the bodies. A volume stands for its outer skin.
        </Documentation>
      </InputProperty>

      <IntVectorProperty name="Beam" command="SetBeam" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Parallel"/>
          <Entry value="1" text="Cone"/>
        </EnumerationDomain>
        <Documentation>
          Parallel rays come from infinitely far. Those of a cone start at one point, which shines
          equally in all directions. Each ray ends at the centre of its pixel.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Placement" command="SetPlacement"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Automatic"/>
          <Entry value="1" text="Manual"/>
        </EnumerationDomain>
        <Documentation>
          Automatic aims the beam at the centre of the mesh, and puts the detector square to it and
          just beyond the mesh. Manual lets you place the detector and the source. The field data
          DetectorCenter, DetectorNormal and SourcePosition hold the values used.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Direction" command="SetDirection"
                            number_of_elements="3" default_values="0 0 1">
        <Hints>
          <PropertyWidgetDecorator type="CompositeDecorator">
            <Expression type="or">
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Beam"
                                       value="0"/>
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                       property="Placement" value="0"/>
            </Expression>
          </PropertyWidgetDecorator>
        </Hints>
        <Documentation>
          The way that the beam travels, toward the detector. Its length does not matter. A manual
          cone ignores it.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="SourceDistance" command="SetSourceDistance"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Beam"
                                   value="1"/>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Placement"
                                   value="0"/>
        </Hints>
        <Documentation>
          From the cone's source to the centre of the mesh, in the data's unit; 0 takes twice the
          mesh's diagonal. A nearer source magnifies more.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="SourcePosition" command="SetSourcePosition"
                            number_of_elements="3" default_values="0 0 0">
        <Documentation>
          Where the rays of a cone start, if Placement is Manual. It may be inside a body.
        </Documentation>
      </DoubleVectorProperty>

      <PropertyGroup label="Source" panel_widget="InteractiveHandle">
        <Property name="SourcePosition" function="WorldPosition"/>
        <Property name="Input" function="Input"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Beam"
                                   value="1"/>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Placement"
                                   value="1"/>
        </Hints>
      </PropertyGroup>

      <DoubleVectorProperty name="DetectorCenter" command="SetDetectorCenter"
                            number_of_elements="3" default_values="0 0 0">
        <Documentation>
          The middle of the image, if Placement is Manual. What lies beyond the detector casts no
          shadow on it.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="DetectorNormal" command="SetDetectorNormal"
                            number_of_elements="3" default_values="0 0 1">
        <Documentation>
          The image's third axis, if Placement is Manual. Reversing it mirrors the image's columns.
          The detector may be tilted to the beam.
        </Documentation>
      </DoubleVectorProperty>

      <PropertyGroup label="Detector Plane" panel_widget="InteractivePlane">
        <Property name="DetectorCenter" function="Origin"/>
        <Property name="DetectorNormal" function="Normal"/>
        <Property name="Input" function="Input"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Placement"
                                   value="1"/>
        </Hints>
      </PropertyGroup>

      <!-- The last group that lists the Input is drawn at the top of the panel. -->
      <PropertyGroup label="Beam">
        <Property name="Input"/>
        <Property name="Beam"/>
        <Property name="Placement"/>
        <Property name="Direction"/>
        <Property name="SourceDistance"/>
      </PropertyGroup>

      <IntVectorProperty name="Pixels" command="SetPixels"
                         number_of_elements="2" default_values="512 512">
        <IntRangeDomain name="range" min="1 1"/>
        <Documentation>The image's columns and rows, each up to 32,768.</Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="DetectorSize" command="SetDetectorSize"
                            number_of_elements="2" default_values="0 0">
        <DoubleRangeDomain name="range" min="0 0"/>
        <Documentation>
          The width and height from edge to edge, in the data's unit. One 0 keeps the pixels square,
          and two also fit the shadow of the mesh's bounds with 10% to spare. The field data
          DetectorSize holds the values used.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="DetectorUp" command="SetDetectorUp"
                            number_of_elements="3" default_values="0 0 0">
        <Documentation>
          The way that is up in the image. All 0 takes +z, or +y for a detector that mostly faces
          along z.
        </Documentation>
      </DoubleVectorProperty>

      <PropertyGroup label="Detector">
        <Property name="Pixels"/>
        <Property name="DetectorSize"/>
        <Property name="DetectorUp"/>
      </PropertyGroup>

      @SPECTRUM_PROPERTIES@

      <IntVectorProperty name="WriteMaterialLengths" command="SetWriteMaterialLengths"
                         number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add a point array for each material, with the length within it in the data's unit. It is
          called PathLength_ and the material's name, or else its id.
        </Documentation>
      </IntVectorProperty>

      <PropertyGroup label="Extra Arrays">
        <Property name="WriteMaterialLengths"/>
        <Property name="WriteBandTransmissions"/>
      </PropertyGroup>

      @INPUT_BODY_PROPERTIES@

      @INPUT_MATERIAL_PROPERTIES@

      @BACKEND_PROPERTIES@

      <Hints>
        <ShowInMenu category="Octant"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
