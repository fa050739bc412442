<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="OctantParticleReader" class="vtkOctantParticleReader"
                 label="Octant Particle Reader">
      <Documentation short_help="Read particles or a point cloud from text or from a dump."
                     long_help="Read a table of x, y, z and more, or a LAMMPS or LIGGGHTS dump.">
        Each row is a point, and the other columns are its arrays. The radius, or half a diameter,
        is the array Radius. The steps of a dump and the files of a series are the time steps. A
        dump's box and periodic flags are the field data PeriodicBox and Periodic, which Octant's
        filters pick up by themselves.
      </Documentation>

      <StringVectorProperty name="FileName" command="AddFileName" clean_command="RemoveAllFileNames"
                            repeat_command="1" number_of_elements="1" animateable="0"
                            panel_visibility="never">
        <FileListDomain name="files"/>
        <Documentation>The file, or the files of a series.</Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="ColumnNames" label="Column Names" command="SetColumnNames"
                            number_of_elements="1" default_values="">
        <Documentation>
          Names for the columns from the left, in place of the file's own, such as "id x y z
          radius". A dash leaves a column out. If this is empty, the header names the columns.
          Without a header, three columns are x y z, and four are x y z radius, or in a .pts file x
          y z intensity. With x and y but no z, the table is flat.
        </Documentation>
      </StringVectorProperty>

      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The steps' own numbers, or else 0, 1, 2 and so on.</Documentation>
      </DoubleVectorProperty>

      <Hints>
        <!-- The class turns down other formats that have these names. -->
        <ReaderFactory extensions="txt TXT csv CSV tsv TSV xyz XYZ extxyz dat DAT pts PTS asc ASC dump lammpstrj liggghts"
                       filename_patterns="dump* *.dump.* *.lammpstrj.*"
                       file_description="Octant Particles and Point Clouds"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
