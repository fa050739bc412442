<StringVectorProperty name="AttenuationFile" command="SetAttenuationFile"
                            number_of_elements="1" default_values="">
        <FileListDomain name="files"/>
        <Hints>
          <FileChooser extensions="csv CSV tsv txt dat" file_description="Tables"/>
        </Hints>
        <Documentation>
          A table with the columns material, band and coefficient, which takes the place of
          Attenuation. It may name the materials as the mesh's field array MaterialNames does.
          For one energy, a header of just material and coefficient will do.
        </Documentation>
      </StringVectorProperty>

      <Property name="ReloadAttenuationFile" command="Modified" panel_widget="command_button">
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="AttenuationFile" value="" inverse="1"/>
        </Hints>
        <Documentation>Run again, after the file has been edited.</Documentation>
      </Property>

      <DoubleVectorProperty name="Attenuation" command="AddAttenuation"
                            clean_command="ClearAttenuation" repeat_command="1"
                            number_of_elements="0" number_of_elements_per_command="3">
        <Hints>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="Material"/>
            <ComponentLabel component="1" label="Band"/>
            <ComponentLabel component="2" label="Coefficient"/>
          </ShowComponentLabels>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="AttenuationFile" value=""/>
        </Hints>
        <Documentation>
          Rows of material id, band (from 0) and coefficient, which is per unit of the data's length
          and not negative. They add the point array Transmission, from 0 to 1. Each material that
          a ray crosses needs a row for each band.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="BandWeights" command="AddBandWeight"
                            clean_command="ClearBandWeights" repeat_command="1"
                            number_of_elements="0" number_of_elements_per_command="1">
        <Hints>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="Weight"/>
          </ShowComponentLabels>
        </Hints>
        <Documentation>
          The energy in each band of the spectrum, from band 0 on, in any unit and not negative.
          Transmission is the mean over the bands with these weights. With none, all weigh alike.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="WriteBandTransmissions" command="SetWriteBandTransmissions"
                         number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add a point array for each band: Transmission_0, Transmission_1 and so on.
        </Documentation>
      </IntVectorProperty>

      <PropertyGroup label="Spectrum">
        <Property name="AttenuationFile"/>
        <Property name="ReloadAttenuationFile"/>
        <Property name="Attenuation"/>
        <Property name="BandWeights"/>
      </PropertyGroup>
