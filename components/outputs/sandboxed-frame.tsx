import { useEffect, useRef, useState } from 'react';

const PREAMBLE = `<!doctype html>
<style>body { font: 14px/1.5 system-ui, sans-serif }</style>
<script>
new ResizeObserver(() => parent.postMessage(document.documentElement.offsetHeight, '*')).observe(document.documentElement);
</script>`;

const [START_HEIGHT, MIN_HEIGHT, MAX_HEIGHT] = [360, 24, 900];

/** Untrusted markup. It has an origin of its own, so its scripts reach neither our cookies nor our page. */
export function SandboxedFrame({ title, html }: { title: string; html: string }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const [height, setHeight] = useState(START_HEIGHT);
  useEffect(() => {
    const resize = ({ source, data }: MessageEvent): void => {
      if (source !== frame.current?.contentWindow || !(data > 0)) return;
      setHeight(Math.min(Math.max(Number(data) + 1, MIN_HEIGHT), MAX_HEIGHT));
    };
    addEventListener('message', resize);
    return () => removeEventListener('message', resize);
  }, []);
  return (
    <iframe
      // A frame that is given new content would add a step to the browser's history.
      key={html}
      ref={frame}
      title={title}
      sandbox="allow-scripts"
      // Not `srcdoc`, which would inherit our own ban on inline scripts.
      src="/frame.html"
      onLoad={() => frame.current?.contentWindow?.postMessage(PREAMBLE + html, '*')}
      className="scheme-light block w-full rounded-md bg-white"
      style={{ height }}
    />
  );
}
