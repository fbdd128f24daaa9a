'use client';

import { TriangleAlert } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { Problem } from '@/components/workbook/problem';

export default function Failed({ error }: { error: Error }) {
  return (
    <Problem
      icon={TriangleAlert}
      title="This view stopped working"
      action={
        <Button variant="primary" onClick={() => location.reload()}>
          Reload
        </Button>
      }
    >
      {error.message}
    </Problem>
  );
}
