// The import rules of extension/. `npm run lint:imports` checks them, for type imports too.

/** The layers of the page script, lowest first. Each may import only itself and earlier ones. */
const PAGE_LAYERS = [
  "dom/",
  "visibility/(?!text/)",
  "visibility/text/",
  "elements/",
  "read/",
  "act/",
  "agent/",
  "main\\.ts$",
];

const inLayers = (layers) => `^extension/page/(?:${layers.join("|")})`;

export default {
  forbidden: [
    { name: "no-cycle", from: {}, to: { circular: true } },
    { name: "no-folder-cycle", scope: "folder", from: {}, to: { circular: true } },
    { name: "no-unresolved-import", from: {}, to: { couldNotResolve: true } },
    {
      name: "only-own-folder-and-shared",
      from: { path: "^extension/([^/]+)/" },
      to: { path: "^extension/", pathNot: "^extension/(?:$1|shared)/" },
    },
    {
      name: "page-file-outside-layers",
      from: {},
      to: { path: "^extension/page/", pathNot: inLayers(PAGE_LAYERS) },
    },
    ...PAGE_LAYERS.slice(0, -1).map((layer, index) => ({
      name: "page-imports-higher-layer",
      from: { path: inLayers([layer]) },
      to: { path: inLayers(PAGE_LAYERS.slice(index + 1)) },
    })),
  ].map((rule) => ({ ...rule, severity: "error" })),
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
  },
};
