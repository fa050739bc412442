<StringVectorProperty name="MaterialArray" command="SetInputArrayToProcess"
                            number_of_elements="5" element_types="0 0 0 0 2"
                            default_values="1;@PORT@;0;1;Material" default_values_delimiter=";"
                            panel_visibility="advanced">
        <ArrayListDomain name="array_list" input_domain_name="labels" none_string="None">
          <RequiredProperties>
            <Property name="@MESH@" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
        </Hints>
        <Documentation>
          The cell array of the @MESH@ that holds each part's material, as a whole number from 0.
          Without one, each body is a material of its own, with the body's number.
        </Documentation>
      </StringVectorProperty>

      <PropertyGroup label="Bodies">
        <Property name="BodiesFrom"/>
        <Property name="BodyArray"/>
        <Property name="MaterialArray"/>
      </PropertyGroup>
