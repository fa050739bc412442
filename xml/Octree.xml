<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="OctantOctree" class="vtkOctantOctree"
                 label="Octant Octree">
      <Documentation short_help="Show the octree over a mesh or a point set as boxes."
                     long_help="Show the octree over a mesh or a point set as boxes.">
        Writes one box per node of the tree that the other Octant filters search, with the cell
        arrays Level, NodeIndex, Center and HalfWidth (in the data's unit), ChildIndex and Count.
        The field data holds NodeCount, Depth, LeafSize, TreeBytes and BuildSeconds.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>The mesh or the points. A volume stands for its outer skin.</Documentation>
      </InputProperty>

      <IntVectorProperty name="Primitives" command="SetPrimitives"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Automatic"/>
          <Entry value="1" text="Triangles"/>
          <Entry value="2" text="Points"/>
        </EnumerationDomain>
        <Documentation>
          What the tree holds, and the cell array Count counts. Automatic takes triangles if the
          input has surface or volume cells, and else its points.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Level" command="SetLevel"
                         number_of_elements="1" default_values="-1">
        <IntRangeDomain name="range" min="-1"/>
        <Documentation>
          Show only the nodes of this level, where the root is 0; -1 shows all levels, and one
          beyond the deepest nothing.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="LeavesOnly" command="SetLeavesOnly"
                         number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Show only the nodes that have no children.</Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="LeafSize" command="SetLeafSize"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>
          The most triangles or distinct points in a leaf, up to 1024. 0 takes the size that the
          other filters use, 12 triangles or 32 points, and so shares their tree.
        </Documentation>
      </IntVectorProperty>

      @BACKEND_PROPERTIES@

      <Hints>
        <ShowInMenu category="Octant"/>
        <RepresentationType view="RenderView" type="Wireframe"/>
        <Visibility replace_input="0"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
