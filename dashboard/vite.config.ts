import { defineConfig } from "vite";

export default defineConfig({
  logLevel: "warn",
  // The page's content security policy admits no data: address.
  build: {
    assetsInlineLimit: 0,
    emptyOutDir: true,
    license: { fileName: "licenses.md" },
    // TanStack Query marks its files for React servers, and this page has none.
    rolldownOptions: {
      checks: { moduleLevelDirective: false },
      // The page takes a few functions from the domain, and must not get the catalogue with them.
      treeshake: { moduleSideEffects: (id) => !/src.domain/.test(id) },
    },
  },
});
