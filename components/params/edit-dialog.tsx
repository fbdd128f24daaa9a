import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { useRuns } from '@/components/compose/runs-provider';
import { useLive } from '@/components/live/live-provider';
import { LOCAL_EDIT } from '@/components/live/undo';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { IconButton } from '@/components/ui/icon-button';
import { Field, Input, Select } from '@/components/ui/input';
import { Form } from '@/components/workbook/form';
import { setField } from '@/lib/live/front-matter';
import { readParams } from '@/lib/params/schema';
import { type Param, type ParamType, paramTypes } from '@/lib/params/types';

/** A parameter as it is typed. `was` holds what the dialog has no field for. */
interface Row {
  key: number;
  name: string;
  label: string;
  type: ParamType;
  preset: string;
  choices: string;
  was?: Param;
}

const typeNames = { text: 'Text', number: 'Number', boolean: 'Yes or no', choice: 'Choice', date: 'Date' };
const examples = { text: '', number: '10', boolean: 'false', choice: '', date: '2026-03-31' };
let rowsMade = 0;

function rowOf(was?: Param): Row {
  const { name = '', label = '', type = 'text', choices = [] } = was ?? {};
  return {
    key: rowsMade++,
    name,
    label,
    type,
    preset: String(was?.default ?? ''),
    choices: choices.join(', '),
    was,
  };
}

function declarationOf(row: Row): Omit<Param, 'name'> {
  const { type, preset, was } = row;
  const before = rowOf(was);
  const listed = row.choices.split(',').flatMap((choice) => choice.trim() || []);
  // Empty text is a default, unless the parameter was declared without one.
  const isGiven = preset !== '' || (type === 'text' && (!was || was.default !== undefined));
  return {
    type,
    label: row.label.trim() || undefined,
    description: was?.description,
    default: isGiven ? preset : undefined,
    ...(type === 'choice' && { choices: row.choices === before.choices ? was?.choices : listed }),
    ...(type === 'number' && { min: was?.min, max: was?.max }),
  };
}

export default function EditDialog({ onClose }: { onClose(): void }) {
  const { doc } = useLive();
  const { params = [] } = useRuns().board.form.get() ?? {};
  const [rows, setRows] = useState(() => (params.length > 0 ? params.map(rowOf) : [rowOf()]));
  const change = (row: Row, fields: Partial<Row>) =>
    setRows(rows.map((one) => (one === row ? { ...row, ...fields } : one)));

  async function save(): Promise<void> {
    const entries = rows.map((row) => [row.name.trim(), declarationOf(row)] as const);
    const twice = entries.find(([name], index) => entries.findIndex(([other]) => other === name) < index);
    if (twice) throw new Error(`Two parameters are named "${twice[0]}".`);
    const read = readParams(Object.fromEntries(entries));
    const declared = JSON.parse(
      JSON.stringify(Object.fromEntries(read.map(({ name, ...rest }) => [name, rest]))),
    );
    setField(doc, 'params', read.length > 0 ? declared : undefined, LOCAL_EDIT);
    onClose();
  }

  const text = (row: Row, field: 'name' | 'label' | 'preset' | 'choices', placeholder?: string) => (
    <Input
      value={row[field]}
      required={field === 'name' || field === 'choices'}
      placeholder={placeholder}
      autoComplete="off"
      onChange={({ target }) => change(row, { [field]: target.value })}
    />
  );
  return (
    <Dialog
      title="Parameters"
      description='Code reads a parameter named region as params["region"], or in bash as $PARAM_REGION.'
      size="md"
      onClose={onClose}
    >
      <Form submit="Save" onSubmit={save} onCancel={onClose}>
        {rows.map((row, index) => (
          <fieldset
            key={row.key}
            aria-label={`Parameter ${index + 1}`}
            className="flex min-w-0 gap-1 rounded-lg border p-3 pr-1.5"
          >
            <div className="grid flex-1 grid-cols-2 gap-2.5 sm:grid-cols-4">
              <Field label="Name">{text(row, 'name', 'region')}</Field>
              <Field label="Type">
                <Select
                  value={row.type}
                  onChange={({ target }) => change(row, { type: target.value as ParamType })}
                >
                  {paramTypes.map((type) => (
                    <option key={type} value={type}>
                      {typeNames[type]}
                    </option>
                  ))}
                </Select>
              </Field>
              <Field label="Default">{text(row, 'preset', examples[row.type])}</Field>
              <Field label="Label">{text(row, 'label', row.name)}</Field>
              {row.type === 'choice' && (
                <Field label="Choices" className="col-span-full">
                  {text(row, 'choices', 'north, south')}
                </Field>
              )}
            </div>
            <IconButton
              icon={X}
              size="sm"
              label="Remove"
              onClick={() => setRows(rows.filter((one) => one !== row))}
            />
          </fieldset>
        ))}
        <Button
          variant="ghost"
          icon={Plus}
          className="self-start"
          onClick={() => setRows([...rows, rowOf()])}
        >
          Add a parameter
        </Button>
      </Form>
    </Dialog>
  );
}
