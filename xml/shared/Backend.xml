<IntVectorProperty name="Backend" command="SetBackend" number_of_elements="1"
                         default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Automatic"/>
          <Entry value="1" text="CUDA"/>
          <Entry value="2" text="CPU"/>
        </EnumerationDomain>
        <Documentation>
          Where the work runs; the answers are the same. Automatic takes the faster backend for the
          job, and the CPU when the GPU is unusable or too small. With CUDA either is an error. The
          field data OctantBackend names the one that ran, and OctantTreeReused is 1 if the octree
          was already there.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Device" command="SetDevice" number_of_elements="1"
                         default_values="0" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Backend"
                                   value="2" inverse="1"/>
        </Hints>
        <Documentation>
          The GPU to use, numbered from 0 as CUDA does. Under MPI it is that of a machine's first
          rank, and its other ranks take the next GPUs in turn.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="DeviceMemoryLimit" command="SetDeviceMemoryLimit"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Backend"
                                   value="2" inverse="1"/>
        </Hints>
        <Documentation>
          The most GPU memory, in MiB, that Octant may hold while this filter runs; 0 is all of it.
          To stay within it, Octant drops cached trees and then takes the queries in smaller
          batches. If the job still does not fit, Automatic runs it on the CPU with a warning. The
          answers are the same.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="HeldBytes" command="GetHeldBytes" number_of_elements="1"
                            default_values="0" information_only="1">
        <SimpleDoubleInformationHelper/>
        <Documentation>
          The bytes that all Octant filters hold now, in trees and working memory, on the devices
          that Backend and Device allow.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="PeakBytes" command="GetPeakBytes" number_of_elements="1"
                            default_values="0" information_only="1">
        <SimpleDoubleInformationHelper/>
        <Documentation>
          The most working memory, in bytes, that the last run added on its device, trees that it
          built included.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="PhaseSeconds" command="GetPhaseSeconds" number_of_elements="5"
                            default_values="0 0 0 0 0" information_only="1">
        <SimpleDoubleInformationHelper/>
        <Documentation>
          The seconds that the last run spent on preparation, transfer, build, query and output.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="MovedBytes" command="GetMovedBytes" number_of_elements="2"
                            default_values="0 0" information_only="1">
        <SimpleDoubleInformationHelper/>
        <Documentation>
          The bytes that the last run copied to its device, and from it.
        </Documentation>
      </DoubleVectorProperty>

      <IdTypeVectorProperty name="BorrowedPoints" command="GetBorrowedPoints" number_of_elements="1"
                            default_values="0" information_only="1">
        <SimpleIdTypeInformationHelper/>
        <Documentation>
          Under MPI, the points of other ranks that this one held in the last run.
        </Documentation>
      </IdTypeVectorProperty>

      <PropertyGroup label="Execution">
        <Property name="Backend"/>
        <Property name="Device"/>
        <Property name="DeviceMemoryLimit"/>
      </PropertyGroup>
