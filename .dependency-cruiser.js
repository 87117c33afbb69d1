/** In each package's `src`, a folder imports only the folders before it, types included. */
const LAYERS = {
  'packages/core': 'text formats host terminal output audit command install',
  'packages/hermes-parse':
    'files secrets syntax home scopes effects skills opinions automations plugins settings surfaces',
  'packages/supervisor':
    'system terms sandbox policy session workspace gate report schedule closing serve launch',
  'packages/testkit': 'hosts model accuracy release build setup bench scripts',
  'plugins/agent-runner':
    'options watch inbox opinion chat runtime service install commands stand-in',
  'plugins/automation-adapter': 'map drafts render handoff commands',
  'plugins/skill-assimilator': 'map cache survey review render handoff commands',
};

/** These come after every folder. The other files of `src` itself come before them all. */
const ENTRY = '(index|plugin|cli|main|stand-in|analyst)\\.ts$';
const TEST = '\\.test\\.ts$';

function layerRules([folder, order]) {
  const src = `^${folder}/src/`;
  const layers = order.split(' ');
  const inside = (names) => names.map((name) => `${src}${name}/`);
  const rule = (name, from, allowed) => ({
    name,
    severity: 'error',
    from,
    to: { path: src, pathNot: [`${src}(?!${ENTRY})[^/]+$`, ...inside(allowed)] },
  });
  return [
    ...layers.map((layer, index) =>
      rule(
        `${layer}-imports-only-earlier-folders`,
        { path: inside([layer]), pathNot: TEST },
        layers.slice(0, index + 1),
      ),
    ),
    rule(
      'outside-the-layers-imports-no-folder',
      { path: src, pathNot: [TEST, src + ENTRY, ...inside(layers)] },
      [],
    ),
  ];
}

export default {
  forbidden: [
    ...Object.entries(LAYERS).flatMap(layerRules),
    {
      name: 'libraries-import-nothing-of-ours',
      severity: 'error',
      from: { path: '^packages/(core|hermes-parse)/' },
      to: { path: '^(packages|plugins)/', pathNot: '^packages/($1|testkit)/' },
    },
    {
      name: 'the-supervisor-knows-no-plugin',
      severity: 'error',
      from: { path: '^packages/supervisor/' },
      to: { path: '^plugins/' },
    },
    {
      name: 'plugins-do-not-import-each-other',
      severity: 'error',
      from: { path: '^plugins/([^/]+)/' },
      to: { path: '^plugins/', pathNot: '^plugins/$1/' },
    },
    {
      name: 'other-packages-are-imported-by-name',
      severity: 'error',
      from: { path: '^((?:packages|plugins)/[^/]+)/src/' },
      to: { path: '^packages/', pathNot: '^$1/', dependencyTypes: ['local'] },
    },
    {
      name: 'the-supervisor-is-the-runners-alone',
      severity: 'error',
      from: { pathNot: '^(packages/(supervisor|testkit/test/manual)|plugins/agent-runner)/' },
      to: { path: '^packages/supervisor/' },
    },
    {
      name: 'testkit-is-for-tests',
      severity: 'error',
      from: { pathNot: '^packages/testkit/|^tsup\\.shared\\.ts$|\\.test\\.ts$|/test/' },
      to: { path: '^packages/testkit/' },
    },
    {
      name: 'only-the-runner-runs-or-connects',
      severity: 'error',
      from: {
        pathNot:
          '^packages/(testkit|supervisor)/|^plugins/agent-runner/|^packages/core/src/install/run-ooo\\.ts$|\\.test\\.ts$|/test/',
      },
      to: {
        dependencyTypes: ['core'],
        path: '^(child_process|cluster|vm|net|tls|dgram|dns|http|https|http2)$',
      },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    { name: 'no-unresolved-imports', severity: 'error', from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '^(packages|plugins)/[^/]+/dist/' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['@ouroboros-hermes/source', 'import', 'node', 'default', 'types'],
      mainFields: ['module', 'main', 'types'],
    },
  },
};
