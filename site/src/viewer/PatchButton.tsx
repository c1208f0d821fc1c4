// Downloads a diff as a patch, and says beside the button what its reader should know of it.
import { useRef, useState } from "preact/hooks";
import type { Patch } from "../generated/calls";
import { messageOf } from "../replay/words";
import { download, Paged } from "./controls";
import { Icon, IconButton } from "./Icon";

const FILE_NAME = "changes.patch";
const REDACTED =
  "This replay is redacted, so the patch holds placeholders where text was hidden. " +
  "Applying it writes them into your files, or fails on those lines.";

interface Report {
  heading: string;
  warning?: string;
  remarks: string[];
}

interface Props {
  /** Names the steps that the patch is of, where they are not the whole run: "up to step 12". */
  part?: string;
  disabled: boolean;
  make(): Promise<Patch>;
}

/** Returns nothing for a patch that is all that the button promises. */
function reportOf({ text, remarks = [], redacted }: Patch, part?: string): Report | undefined {
  if (!text) return { heading: "Nothing was downloaded: no change here can go into a patch.", remarks };
  if (!remarks.length && !redacted && !part) return undefined;
  const heading = `Downloaded ${FILE_NAME}${part ? `, with only the changes ${part}` : ""}.`;
  return { heading, warning: redacted ? REDACTED : undefined, remarks };
}

export function PatchButton({ part, disabled, make }: Props) {
  const [report, setReport] = useState<Report>();
  const button = useRef<HTMLButtonElement>(null);
  const save = async () => {
    try {
      const patch = await make();
      if (patch.text) download(new Blob([patch.text]), FILE_NAME);
      setReport(reportOf(patch, part));
    } catch (error) {
      setReport({ heading: "The patch could not be made.", remarks: [messageOf(error)] });
    }
  };
  const close = () => {
    setReport(undefined);
    button.current?.focus();
  };
  return (
    <>
      <button type="button" class="chip" ref={button} disabled={disabled} onClick={save}>
        <Icon name="download" /> Patch
      </button>
      <div role="status" class="patch-status">
        {report && (
          <section class="patch-report" aria-label="About the patch">
            <div class="caption">
              <strong>{report.heading}</strong>
              <IconButton icon="close" label="Close" keys="Esc" onClick={close} />
            </div>
            {report.warning && (
              <p class="says warning">
                <Icon name="warning" /> {report.warning}
              </p>
            )}
            <Paged items={report.remarks} page={20}>
              {(remark, i) => <p key={i}>{remark}</p>}
            </Paged>
          </section>
        )}
      </div>
    </>
  );
}
