<IntVectorProperty name="Sign" command="SetSign"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Automatic"/>
          <Entry value="1" text="Inside"/>
          <Entry value="2" text="Normal"/>
          <Entry value="3" text="None"/>
        </EnumerationDomain>
        <Documentation>
          Where Distance is negative. Inside: within a solid; sheets have no inside. Normal: behind
          the repaired surface, by its angle-weighted normal at the closest point. Automatic: within
          a solid, or behind a sheet such as a terrain. None: nowhere, which is fastest, as it skips
          welding and orientation.
        </Documentation>
      </IntVectorProperty>
