<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantDistanceField" class="vtkOctantDistanceField"
                 label="Octant Distance Field">
      <Documentation short_help="Sample the signed distance to a mesh on a regular grid."
                     long_help="Sample the signed distance to a mesh on a regular grid.">
        Makes an image with the point arrays Distance, in the data's unit and negative inside, and
        Body and Material, which are -1 outside. The mesh may be unwelded, cracked, flipped or
        holed. Contour the result to offset the mesh, or threshold Body to get its voxels.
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
          The mesh to measure against. A volume stands for its outer skin.
        </Documentation>
      </InputProperty>

      <IntVectorProperty name="Dimensions" command="SetDimensions"
                         number_of_elements="3" default_values="100 100 100">
        <IntRangeDomain name="range" min="1 1 1"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Spacing" value="0"/>
        </Hints>
        <Documentation>
          The points along x, y and z, from one face of the box to the other, up to 1,048,576. A
          single point lies in the middle, so 1 gives a slice. It is used while Spacing is 0.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Spacing" command="SetSpacing"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          The distance between points along every axis, in the data's unit. The grid then has as
          many points as cover the box. 0 uses Dimensions instead.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="UseInputBounds" command="SetUseInputBounds"
                         number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          Sample the padded box around the mesh, and not Sampling Bounds.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Padding" command="SetPadding"
                            number_of_elements="1" default_values="0.05">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="UseInputBounds" value="1"/>
        </Hints>
        <Documentation>
          The margin on each side of the mesh, as a share of its box's diagonal.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="SamplingBounds" command="SetSamplingBounds"
                            number_of_elements="6" default_values="0 0 0 0 0 0">
        <BoundsDomain name="bounds">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </BoundsDomain>
        <Hints>
          <!-- The domain would otherwise fill them in, as if the user had. -->
          <NoDefault/>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="UseInputBounds" value="0"/>
        </Hints>
        <Documentation>
          The box to sample, in the data's unit: its lower and upper bounds along x, y and z. The
          first point is at its lower corner. All 0 takes the mesh's box, without padding. Setting
          it while Use Input Bounds is on gets a warning.
        </Documentation>
      </DoubleVectorProperty>

      @SIGN_PROPERTY@

      <DoubleVectorProperty name="NarrowBand" command="SetNarrowBand"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          In the data's unit; 0 sets no limit. Points farther from the mesh, on either side, get NaN
          for Distance, which saves time. They still get Body and Material.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="ClampToBand" command="SetClampToBand"
                         number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="NarrowBand" value="0" inverse="1"/>
        </Hints>
        <Documentation>
          Give the points beyond Narrow Band that distance in place of NaN, negative inside a solid.
          Contour and volume rendering need this.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="WriteBodies" command="SetWriteBodies"
                         number_of_elements="1" default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add the point arrays Body and Material, which take as much memory as Distance.
        </Documentation>
      </IntVectorProperty>

      <PropertyGroup label="Grid">
        <Property name="Dimensions"/>
        <Property name="Spacing"/>
        <Property name="UseInputBounds"/>
        <Property name="Padding"/>
        <Property name="SamplingBounds"/>
      </PropertyGroup>

      <PropertyGroup label="Values">
        <Property name="Sign"/>
        <Property name="NarrowBand"/>
        <Property name="ClampToBand"/>
        <Property name="WriteBodies"/>
      </PropertyGroup>

      @INPUT_BODY_PROPERTIES@

      @INPUT_MATERIAL_PROPERTIES@

      @BACKEND_PROPERTIES@

      <Hints>
        <ShowInMenu category="Octant"/>
        <Representation view="RenderView" type="OctantFieldRepresentation"/>
        <!-- It would otherwise inherit Surface from the mesh. -->
        <RepresentationType view="RenderView" type="Slice"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>

  <!-- ParaView starts an image as its outline, and so forgets the active scalars. Turned into a
       slice by a hint, it would be colored by Body, the first array by name. -->
  <ProxyGroup name="representations">
    <PVRepresentationProxy name="OctantFieldRepresentation" class="vtkPVCompositeRepresentation"
                           base_proxygroup="representations"
                           base_proxyname="UniformGridRepresentation"
                           processes="client|renderserver|dataserver">
      <Documentation>ParaView's display of an image, starting as a slice.</Documentation>
      <StringVectorProperty name="Representation" command="SetActiveRepresentation"
                            number_of_elements="1" default_values="Slice" override="1"
                            panel_widget="display_representation_selector">
        <RepresentationTypeDomain name="list">
          <RequiredProperties>
            <Property name="RepresentationTypesInfo" function="StringList"/>
          </RequiredProperties>
        </RepresentationTypeDomain>
        <Hints>
          <NoDefault/>
        </Hints>
        <Documentation>How the image is drawn.</Documentation>
      </StringVectorProperty>
    </PVRepresentationProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
