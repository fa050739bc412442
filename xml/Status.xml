<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="OctantStatus" class="vtkOctantStatus" label="Octant Status">
      <Documentation short_help="Show Octant's version, the GPUs that it finds, and its cache."
                     long_help="Show Octant's version, the GPUs that it finds, and its cache.">
        Makes a table with a row for each rank: Rank, Host, Version, BuiltForParaView, BuiltForGPUs
        (real is machine code, and virtual is PTX), CUDARuntime, CUDADriver (the newest CUDA that
        the driver serves), GPUs, the Device tried, CUDAUsable (1 or 0), CUDAProblem, the bytes of
        cached trees and their limits in GPUCacheBytes, GPUCacheBudget, CPUCacheBytes and
        CPUCacheBudget, and CPUThreads.
      </Documentation>

      <StringVectorProperty name="Report" command="GetReport" number_of_elements="1"
                            default_values="" information_only="1" panel_visibility="default">
        <SimpleStringInformationHelper/>
        <Hints>
          <!-- A read-only text cannot be scrolled, and only this kind grows to fit. -->
          <Widget type="one_liner_wrapped"/>
        </Hints>
        <Documentation>The first rank's row, as text.</Documentation>
      </StringVectorProperty>

      <Property name="Refresh" command="Modified">
        <Documentation>Look again, after other filters have run.</Documentation>
      </Property>

      <IntVectorProperty name="Device" command="SetDevice" number_of_elements="1"
                         default_values="0" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>
          The GPU to try, as for a filter. It is started, since only that shows whether it is
          usable. The others are only listed.
        </Documentation>
      </IntVectorProperty>

      <Hints>
        <ShowInMenu category="Octant"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
