import { useState } from 'react';
import { Notice } from '@/components/ui/notice';
import type { RendererProps } from '../shown-file';

export default function ImageOutput({ file }: RendererProps) {
  const [broken, setBroken] = useState('');
  if (broken === file.url) return <Notice tone="danger">{file.name} is missing, or is not an image.</Notice>;
  return (
    <img
      src={file.url}
      alt={file.name}
      className="max-w-full rounded-md bg-white"
      onError={() => setBroken(file.url)}
    />
  );
}
