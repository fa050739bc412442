<IntVectorProperty name="Periodic" command="SetPeriodic"
                         number_of_elements="3" default_values="0 0 0" panel_visibility="advanced">
        <Hints>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="X"/>
            <ComponentLabel component="1" label="Y"/>
            <ComponentLabel component="2" label="Z"/>
          </ShowComponentLabels>
        </Hints>
        <Documentation>
          1 for each of x, y and z along which the box repeats. Distances are then those to the
          nearest image. The field data Period holds the lengths used. It stays 0, 0, 0 while the
          data's own box is in use.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="PeriodicBox" command="SetPeriodicBox"
                            number_of_elements="6" default_values="0 0 0 0 0 0"
                            panel_visibility="advanced">
        <Hints>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="X min"/>
            <ComponentLabel component="1" label="X max"/>
            <ComponentLabel component="2" label="Y min"/>
            <ComponentLabel component="3" label="Y max"/>
            <ComponentLabel component="4" label="Z min"/>
            <ComponentLabel component="5" label="Z max"/>
          </ShowComponentLabels>
        </Hints>
        <Documentation>
          The lower and upper bounds of the periodic box along x, y and z, in the data's unit.
          Points may lie outside it. Along a periodic axis it must be at least twice as long as the
          search reaches.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="UseDataBox" command="SetUseDataBox"
                         number_of_elements="1" default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Use the box that the data carries in its field arrays PeriodicBox (six bounds) and
          Periodic (three flags), unless it is set here.
        </Documentation>
      </IntVectorProperty>

      <PropertyGroup label="Periodicity">
        <Property name="Periodic"/>
        <Property name="PeriodicBox"/>
        <Property name="UseDataBox"/>
      </PropertyGroup>
