<IntVectorProperty name="@PREFIX@BodiesFrom" command="Set@PREFIX@BodiesFrom"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Automatic"/>
          <Entry value="1" text="Array"/>
          <Entry value="2" text="Blocks"/>
          <Entry value="3" text="Shells"/>
        </EnumerationDomain>
        <Documentation>
          How the @MESH@ divides into bodies, each with an inside of its own: by a cell array, by
          blocks, or by connected shells. Automatic takes the array if there is one, and else the
          blocks. Blocks that only close each other's open edges are one body, as are the partitions
          of one data set. The field data @PREFIX@SolidCount and @PREFIX@SheetCount count them.
        </Documentation>
      </IntVectorProperty>

      <StringVectorProperty name="@PREFIX@BodyArray" command="SetInputArrayToProcess"
                            number_of_elements="5" element_types="0 0 0 0 2"
                            default_values="@ARRAY@;@PORT@;0;1;Body" default_values_delimiter=";"
                            panel_visibility="advanced">
        <ArrayListDomain name="array_list" input_domain_name="labels" none_string="None">
          <RequiredProperties>
            <Property name="@MESH@" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <!-- Left alone, the domain would pick the first array. -->
          <NoDefault/>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="@PREFIX@BodiesFrom" values="0 1"/>
        </Hints>
        <Documentation>
          The cell array of the @MESH@ in which each body has its own number.
        </Documentation>
      </StringVectorProperty>
