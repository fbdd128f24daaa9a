import { Card } from '@/components/workbook/accounts/card';
import { LINK_OFF } from '@/lib/documents/url';

export default function Page() {
  return <Card title="This link does not work" lead={LINK_OFF} />;
}
