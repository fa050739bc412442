<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantExposure" class="vtkOctantExposure"
                 label="Octant Exposure">
      <Documentation short_help="Measure how much of the sky, the sun or a viewpoint each point sees."
                     long_help="Measure how much of the sky, the sun or a viewpoint each point sees.">
        Adds the point array Exposure, from 0 where the surface hides all to 1 where it hides
        nothing. Input and Surface may be the same mesh: the cells on which a point lies do not
        shade it.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <InputArrayDomain name="vectors" attribute_type="point" number_of_components="3"
                          optional="1"/>
        <Documentation>
          The points that look out, often the Surface itself. The output is this data with the array
          added.
        </Documentation>
      </InputProperty>

      <IntVectorProperty name="Mode" command="SetMode"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Ambient"/>
          <Entry value="1" text="Sun"/>
          <Entry value="2" text="Viewpoint"/>
        </EnumerationDomain>
        <Documentation>
          Ambient: the open share of the hemisphere about each point's normal, weighted by the
          cosine, which is also called ambient occlusion or the sky view factor. Sun: the share of
          the suns that reach the point, by weight; the angle at which they fall does not count.
          Viewpoint: 1 where the point is in sight of a position, else 0.
        </Documentation>
      </IntVectorProperty>

      <!-- The viewpoint's widget appears where this is declared, so Mode comes first. -->
      <InputProperty name="Surface" command="SetSurfaceConnection">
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
          The mesh that casts the shadows. A volume stands for its outer skin.
        </Documentation>
      </InputProperty>

      <IntVectorProperty name="RayCount" command="SetRayCount"
                         number_of_elements="1" default_values="256">
        <IntRangeDomain name="range" min="1"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Mode" value="0"/>
        </Hints>
        <Documentation>
          The rays from each point for Ambient, from 1 to 65536. They are the same on every run.
          More give a smoother result.
        </Documentation>
      </IntVectorProperty>

      <StringVectorProperty name="NormalArray" command="SetInputArrayToProcess"
                            number_of_elements="5" element_types="0 0 0 0 2"
                            default_values="2;0;0;0;Normals" default_values_delimiter=";">
        <ArrayListDomain name="array_list" input_domain_name="vectors" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Mode" value="2" inverse="1"/>
        </Hints>
        <Documentation>
          The point array toward which each point looks, and which tells the side of the Surface
          that it is on. Any name but the default must exist. Normals that face into a solid give
          the light inside it. For Ambient, a point without one takes the Surface's outward normal
          if it lies on it, and else looks in all directions.
        </Documentation>
      </StringVectorProperty>

      <DoubleVectorProperty name="SunDirections" command="AddSunDirection"
                            clean_command="RemoveAllSunDirections" repeat_command="1"
                            number_of_elements_per_command="3"
                            number_of_elements="3" default_values="0 0 1">
        <Hints>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="X"/>
            <ComponentLabel component="1" label="Y"/>
            <ComponentLabel component="2" label="Z"/>
          </ShowComponentLabels>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Mode" value="1"/>
        </Hints>
        <Documentation>
          The direction toward each of up to 65536 suns, of any length. With one row for each hour
          of a day, Exposure is the share of those hours in the sun.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="SunWeights" command="AddSunWeight"
                            clean_command="RemoveAllSunWeights" repeat_command="1"
                            number_of_elements_per_command="1" number_of_elements="0">
        <Hints>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="Weight"/>
          </ShowComponentLabels>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Mode" value="1"/>
        </Hints>
        <Documentation>
          One weight for each sun, in any unit and not negative. Without them all count alike.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Viewpoint" command="SetViewpoint"
                            number_of_elements="3" default_values="0 0 0">
        <Documentation>
          The position of the eye, the lamp or the sensor, in the data's unit.
        </Documentation>
      </DoubleVectorProperty>

      <PropertyGroup label="Viewpoint" panel_widget="InteractiveHandle">
        <Property name="Viewpoint" function="WorldPosition"/>
        <Property name="Surface" function="Input"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Mode" value="2"/>
        </Hints>
      </PropertyGroup>

      <DoubleVectorProperty name="MaxDistance" command="SetMaxDistance"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          In the data's unit; 0 sets no limit. Cells farther than this from a point do not shade it.
          Within a closed room, ambient light needs a limit.
        </Documentation>
      </DoubleVectorProperty>

      @SURFACE_BODY_PROPERTIES@

      <PropertyGroup label="Bodies">
        <Property name="BodiesFrom"/>
        <Property name="BodyArray"/>
      </PropertyGroup>

      @BACKEND_PROPERTIES@

      <Hints>
        <ShowInMenu category="Octant"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
