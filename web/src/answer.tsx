// An answer: its sentence, its figures, and the ways to go on from it.

import type { ComponentChildren, JSX } from "preact";
import type { Given, Reply } from "./protocol";
import { addressOf } from "./route";
import { Share } from "./share";
import { Figures, Status, type Work, useWork } from "./work";

interface Props {
  given: Given;
  /** The files of the link that it came by. */
  packed?: string;
  /** What comes between the sentence and the figures. */
  before?: ComponentChildren;
  buttons?(reply: Reply): ComponentChildren;
}

export function Lead({ work }: { work: Work<Reply> }): JSX.Element {
  return (
    <div class="lead" role="status" aria-busy={work.busy}>
      <Status work={work}>
        <p>{work.result?.done?.lead}</p>
      </Status>
    </div>
  );
}

export function Body({
  work,
  given,
  packed,
  before,
  buttons,
}: Props & { work: Work<Reply> }): JSX.Element {
  const reply = work.busy && work.share !== undefined ? undefined : work.result?.done;
  return (
    <div class="answer" aria-busy={work.busy}>
      {before}
      {reply && (
        <>
          <Figures html={reply.html} />
          {reply.further.length > 0 && (
            <details class="fold">
              <summary>Go further</summary>
              <p class="links further">
                {reply.further.map(([words, line]) => (
                  <a href={addressOf(line, packed)} onClick={() => scrollTo(0, 0)}>
                    {words}
                  </a>
                ))}
              </p>
            </details>
          )}
          <Share given={given} reply={reply}>
            {buttons?.(reply)}
          </Share>
        </>
      )}
    </div>
  );
}

export function Answer(props: Props): JSX.Element {
  const work = useWork("answer", props.given);
  return (
    <>
      <Lead work={work} />
      <Body work={work} {...props} />
    </>
  );
}
