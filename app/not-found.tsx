'use client';

import { FileQuestion } from 'lucide-react';
import { Problem } from '@/components/workbook/problem';

export default function NotFound() {
  return (
    <Problem icon={FileQuestion} title="There is nothing at this address">
      Check the link, or start from the home page.
    </Problem>
  );
}
