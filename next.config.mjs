/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  devIndicators: false,
  // `npm run typecheck` does this; a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  // One view shows every document, and reads the address in the browser.
  rewrites: async () => [{ source: '/p/:address+', destination: '/p' }],
  turbopack: {
    root: import.meta.dirname,
    resolveAlias: {
      // monaco-yaml still imports the worker from where older Monaco versions kept it.
      'monaco-editor/esm/vs/editor/editor.worker.js': 'monaco-editor/editor/editor.worker.js',
    },
  },
};
