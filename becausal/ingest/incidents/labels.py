"""What the headings and labels of incident reports stand for, whatever a team's template calls them."""

import re
from enum import Enum, auto


class Part(Enum):
    SUMMARY = auto()
    IMPACT = auto()
    DURATION = auto()
    TRIGGER = auto()
    CAUSE = auto()
    TIMELINE = auto()
    FIX = auto()
    FOLLOW_UPS = auto()
    OTHER = auto()


_NAMES = {
    Part.DURATION: r"(total )?(\w+ )?(duration|downtime)( of \w+)?|(time to|tt) ?(repair|resol\w+|recover\w*"
    r"|restor\w+|mitigat\w+|fix)|m?ttr|length( of \w+)?|time lost|lost time",
    Part.FOLLOW_UPS: r"(\w+ )?action (items?|points?|plan)|actions( following review| arising)?|next steps"
    r"|(review|corrective|preventat?ive|preventive|remedial|further|future|planned|open)( and \w+)?"
    r" (actions?|measures?|work|steps)|follow ?ups?( \w+)?|prevention|recommendations?|improvements?"
    r"|remediation (items|plan|tasks)|to ?dos?|going forward|what (we|well) .*(chang|differently|next).*"
    r"|.*\bprevent\w* .*(again|recurrence)|what we.{0,4} doing about it",
    Part.FIX: r"(immediate |short term |temporary )?(resolution|fix(es)?|mitigation|remediation|recovery"
    r"|repair"
    r"|solution|workaround|containment)( (and|&) \w+| steps| actions?)?|(immediate )?actions? taken"
    r"|immediate actions?|how .*(fixed|resolved|recovered|mitigated).*|what we did",
    Part.IMPACT: r"(\w+ )?impacts?( \w+| on \w+)?|who was (affected|impacted)|consequences?|symptoms?|damage"
    r"|(affected|impacted) (users|customers|services|systems)|(users|customers|services) (affected|impacted)",
    Part.TRIGGER: r"trigger(s|ing event)?|(immediate|direct|proximate) cause|lead ?up",
    Part.CAUSE: r"(root |probable |likely |underlying )?causes?( analysis| and \w+| of .*)?|rca|fault"
    r"|why (did )?(it|this) happen(ed)?|what went wrong|(five|5) whys|contributing factors",
    Part.TIMELINE: r"(\w+ )?timeline( .*)?|key events|chronology|sequence of events",
    Part.SUMMARY: r"(\w+ )?(summary|overview|description)|what happened|background|context|identified"
    r"|detection|tl;?dr|details|investigation|analysis",
    Part.OTHER: r"status|severity|authors?|owners?|date|lessons( learn\w+)?|what went well|where we got lucky"
    r"|references|appendix|attendees|participants|links",
}
_PATTERNS = {part: re.compile(names) for part, names in _NAMES.items()}
_ORNAMENT = re.compile(r"^[\W\d]+(?!whys)|\([^)]*\)|[*_?:.'’]")
LONGEST_LABEL = 60


def part_named(label: str) -> Part | None:
    if len(label) > LONGEST_LABEL:
        return None
    plain = " ".join(_ORNAMENT.sub("", label.lower()).replace("-", " ").replace("/", " and ").split())
    return next((part for part, names in _PATTERNS.items() if names.fullmatch(plain)), None)
