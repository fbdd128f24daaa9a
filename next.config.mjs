/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  devIndicators: false,
  // `npm run typecheck` does this; a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Every view is a static file that reads its address in the browser. server/web/ serves them.
  ...(process.env.NODE_ENV === 'production'
    ? { output: 'export' }
    : { rewrites: async () => [{ source: '/:view(p|invite|settings)/:rest+', destination: '/:view' }] }),
  turbopack: {
    root: import.meta.dirname,
    resolveAlias: {
      // Libraries name Node's Buffer only for when they run there. Next would send every tab a copy of it.
      'node:buffer': { browser: './components/no-buffer.ts' },
      'next/dist/compiled/buffer': { browser: './components/no-buffer.ts' },
      // monaco-yaml still imports the worker from where older Monaco versions kept it.
      'monaco-editor/esm/vs/editor/editor.worker.js': 'monaco-editor/editor/editor.worker.js',
    },
  },
};
