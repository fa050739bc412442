<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="OctantAssemblyReader" class="vtkOctantAssemblyReader"
                 label="Octant Assembly Reader">
      <Documentation short_help="Read a folder or a list of parts as one mesh of bodies."
                     long_help="Read a folder or a list of STL, OBJ or PLY parts as one mesh.">
        Each part is a body. The cell arrays Body and Material hold their ids, and the field data
        BodyNames and MaterialNames their names, which Octant's filters pick up by themselves.
      </Documentation>

      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            animateable="0" panel_visibility="never">
        <FileListDomain name="files"/>
        <Documentation>
          A folder of STL, OBJ or PLY files, or a table with the columns file and material. Paths
          are relative to the table, and materials are names or numbers. Without materials, each
          part is a material of its own.
        </Documentation>
      </StringVectorProperty>

      <Hints>
        <!-- The class turns down every table that does not list parts. -->
        <ReaderFactory extensions="csv CSV tsv TSV txt TXT"
                       file_description="Octant Assembly: List of Parts"/>
        <!-- This pattern lets OpenDataFile take any folder. The file dialog would need a plain *,
             which would also make it list every file as supported. -->
        <ReaderFactory filename_patterns="*/" is_directory="1"
                       file_description="Octant Assembly: for a Folder, Choose All Files"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
