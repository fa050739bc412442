<DoubleVectorProperty name="Direction" command="SetDirection"
                            number_of_elements="3" default_values="0 0 1">
        <Documentation>
          The direction of every ray, unless Direction Array gives each its own. Its length does not
          matter, but a ray with a zero direction gets no answer.
        </Documentation>
      </DoubleVectorProperty>

      <StringVectorProperty name="DirectionArray" command="SetInputArrayToProcess"
                            number_of_elements="5" element_types="0 0 0 0 2"
                            default_values="2;0;0;0;None" default_values_delimiter=";">
        <ArrayListDomain name="array_list" input_domain_name="vectors" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
        </Hints>
        <Documentation>
          A point array of vectors, such as Normals, that gives each ray its own direction.
        </Documentation>
      </StringVectorProperty>

      <DoubleVectorProperty name="MinLength" command="SetMinLength"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          In the data's unit. Each ray counts only from this distance on. A small value lets rays
          start on the surface without hitting it there.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="MaxLength" command="SetMaxLength"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          In the data's unit; 0 sets no limit. Each ray ends at this distance from its origin.
        </Documentation>
      </DoubleVectorProperty>

      <PropertyGroup label="Rays">
        <Property name="Direction"/>
        <Property name="DirectionArray"/>
        <Property name="MinLength"/>
        <Property name="MaxLength"/>
      </PropertyGroup>
