"""The gaps that a norm settles outright, or that go against the direction. The network judges all others."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from hangul_rules.finder import Finder
from hangul_rules.rules import beside_signs, compound_verbs
from hangul_rules.rules.names import FULL_NAME, OFFICES
from hangul_rules.rules.particles import TAIL
from hangul_rules.rules.pattern import FixedGap, Norm, Reason
from hangul_rules.rules.spacing import REASONS
from hangul_rules.syllables import syllables
from hangul_rules.tables import read_table

_OUR = Reason(
    "spacing",
    "우리 stands apart from its noun (North: 띄여쓰기규정 제6항)",
    "우리나라 is one word (South: 한글 맞춤법 제2항)",
)
_COMPOUND_VERB = REASONS["auxiliary"]._replace(south="A compound verb is one word (South: 한글 맞춤법 제15항, 제47항)")
_SEEMING = Reason(
    "spacing",
    "하다 stands apart from a dependent noun (North: 띄여쓰기규정 제5항)",
    "듯하다, 만하다 and the like are single auxiliaries (South: 한글 맞춤법 제47항)",
)


_AFTER_A_VERB = "|".join(
    f"(?<=[{before}]{gap}{noun})"
    for before, noun in (
        ("는은한인린친진운픈쁜른든난을할될일올볼릴질칠날갈", "듯"),
        ("할될볼쓸랄낄릴을", "[만법]"),
        ("는은한픈쁜른든난", "[척체]"),
    )
    for gap in ("", " ")
)
# Forms of 하다, and not 하늘, 한숨, 함께 or 해맑게.
_HADA = (
    "하[다여였고며지더오니게군네면]|했|합니|해[서요]"
    "|한(?! ?[참숨번쪽동마손없편걸국가꺼순결눈바달해발줄개명장권대채병그잔])"
)
_LONG_VERB = "하여|시켜|받들어|해(?<=[가-힣]{2}해)(?<![로게]해)|되[어여](?<=[가-힣]{2}되.)"
_AUXILIARY = "[가오내주][고는며]|[갔왔냈낸놓]|온(?![도실천라상수난갖])|나[가간갈갔]|주었|준다|보[면려았]|버[리려렸]"
_NUMBER, _UNIT = "[0-9](?: ?[만억천여])*", "(?:개월|시간|[년월일시분초세살명개원배회건])"
_LIMIT = f"(?:{beside_signs.LIMITS}|동안){TAIL.pattern}"  # as a whole word, since 이상민 is a name
_AFTER_EACH = "부[문분처]|분야|단[계위]|기관|지[역방]|나라|계층|시대|학교|가정|개인"
_ADVERBS = "어제|오늘|내일|래일|모레|지금|요즘|마치(?<![로혼]마치)|비교적|제일(?<![문경형국]제일)|일개"
_RIEUL = f"[{''.join(syllables(finals=('ㄹ',)))}]"
_AFTER_A_ROUND_NUMBER = (
    "(?:(?<=[십백천]여)|(?<=[일이삼사오육륙칠팔구십백천수]만여))(?<![0-9].여)(?<![인부순춘제]천여)(?=[명개대정년])"
)
_COUNTED = "(?:원|톤|명|달러|딸라|정보)(?:[이을를의에은는으과씩도만분까부]|(?![가-힣]))"
_PAST = f"[{''.join(syllables(finals=('ㅆ',)))}]"
# Verb forms that make no word with 안 or 못 before them, as 못하다, 안되다 and 제안받다 do.
_NEGATED = (
    "[왔갔봤잤났줬믿먹잊늦]|[온간난든본준]다|오[는겠]|나[오온올왔간갔]|들[린립]|들[려리][요서는지]|걸[린렸]|끝[나난났내냈]"
    "|만[나난날났]|마[신십셨]|아[프픈파팠](?![리간트가])|피[워운웠]"
)
# A verb in -아 or -어, and not a noun or a postposition that ends like one.
_INFINITIVE = "[어아여해져려쳐워겨켜혀셔](?<![국영언단용디웨니징등잉]어)(?<![리시니디않]아)(?<![위통의대올]해)"
_AFTER_AN_INFINITIVE = f"(?<={_INFINITIVE}( ).)"
_TAKEN_FOR_A_COUNTER = "그릇|후보|[물방술잔강빛몸개살발병집](?:[이가을를은는에의과와도로]|으로)"
_DEPENDENT_START = "[것거건걸겁게바데적만지채대듯이자분편셈때중후뒤줄척체양김터탓뿐]"
_FIXED: dict[Norm, list[FixedGap]] = {
    "nk": [
        ("우리(?<!봉우리)(?<!돼지우리)( ?)(?=나라|말(?! ?[고라아자씀]))", " ", _OUR),
        ("려(?<=[가-힣]려)(?<![고배염념우격독장]려)( )(?=하[였고며다는지]|했|한다|합니)", " ", REASONS["phrase"]),
        (f"{FULL_NAME}( )(?={OFFICES})", "", REASONS["name"]),
        (f"{_NUMBER}( )(?={_UNIT} ?{_LIMIT})", "", REASONS["unit"]),
        (f"{_NUMBER} ?{_UNIT}( )(?={_LIMIT})", "", REASONS["unit"]),
        ("의(?<=[가-힣]의)( )(?=것)", "", REASONS["dependent"]),
        (f"각(?<![감시청후촉미매소내조심랭냉]각)( )(?={_AFTER_EACH})", " ", REASONS["phrase"]),
        *((f"{end}(?<=[가-힣].)( )(?=하[였는던여며지]|했|한다|합니)", " ", REASONS["phrase"]) for end in "곤군"),
        # 소재 and 대비 close the phrase before them, and begin no compound.
        ("소재(?:(?<=[시구군동읍면]소재)|(?<=[시구군동읍면] 소재))( )", " ", REASONS["phrase"]),
        ("대비(?:(?<=[년월]대비)|(?<=[년월] 대비))( )", " ", REASONS["phrase"]),
        # These modify the predicate, however much they look like the start of a compound.
        (f"(?:{_ADVERBS})( )(?![날중내안쯤경것거]|부터|까지)", " ", REASONS["phrase"]),
        ("것( )(?=아니)", " ", REASONS["phrase"]),
        # The first of a pair belongs with the second: 미국 상·하원.
        *((rf"{dot}(?<=( )[상초시남대입출].)(?=\w)", " ", REASONS["phrase"]) for dot in "·․ㆍ"),
        # Auxiliaries and counters of speech, which the network seldom saw.
        (f"봐(?<={_RIEUL}[가까]( )봐)", "", REASONS["auxiliary"]),
        (f"버{_AFTER_AN_INFINITIVE}(?=[리렸린릴립]|려(?![지진질져졌]))", "", REASONS["auxiliary"]),
        (f"드{_AFTER_AN_INFINITIVE}(?=[렸립려]|린다|릴[게까가]|리[고겠는니면며자지])", "", REASONS["auxiliary"]),
        (f"보{_AFTER_AN_INFINITIVE}(?=았|세요|십시|아라)", "", REASONS["auxiliary"]),
        (f"두{_AFTER_AN_INFINITIVE}(?=었|어라|세요)", "", REASONS["auxiliary"]),
        (f"댔{_AFTER_AN_INFINITIVE}", "", REASONS["auxiliary"]),
        (f"보(?<=(?:{_RIEUL}[가까]|[는은픈쁜]가)( )보)(?=다[.!?])", "", REASONS["auxiliary"]),
        ("참(?<=던( )참)(?=에|이[다었였야라])", "", REASONS["dependent"]),
        ("마(?<=[한두세네섯곱덟홉열몇]( )마)(?=리(?![아오안화나우]))(?<![가-힣][한두세네열] 마)", "", REASONS["unit"]),
        # A modifier stands apart from a full noun (깨끗한 물, 말려 둔 나물), and a noun from its numeral (술 석 잔).
        (f"한(?<=[가-힣]{{2}}한)(?<![물른흔순든]한)( )(?={_TAKEN_FOR_A_COUNTER})", " ", REASONS["phrase"]),
        (f"둔(?:(?<=[어아여해려겨워]둔)|(?<=[어아여해려겨워] 둔))( )(?!{_DEPENDENT_START})", " ", REASONS["phrase"]),
        ("석(?<=[가-힣]( )석)(?= ?[장잔달되섬냥])", " ", REASONS["phrase"]),
        ("넉(?<=[가-힣]( )넉)", " ", REASONS["phrase"]),
    ],
    "sk": [
        ("우리(?<!봉우리)(?<!돼지우리)( ?)(?=나라)", "", _OUR),
        # 일없다 is one word in both norms, though it means "fine" only in the North.
        ("일(?<![가-힣]일)()(?=없)", "", REASONS["phrase"]),
        # After a long verb, an auxiliary may not be written solid.
        (f"(?:{_LONG_VERB})()(?={_AUXILIARY})", " ", REASONS["auxiliary"]),
        # The suffix -하, and particles and endings that are words too.
        ("하(?<=[가-힣]()하)(?:에서?[는도만의]?|의)(?![가-힣])", "", REASONS["phrase"]),
        ("[과가나](?<=[가-힣]().)(?:(?<=과)|(?<=[있없]는가)|(?<=에서나))(?![가-힣])", "", REASONS["phrase"]),
        (r"까지()(?=인\b)", "", REASONS["phrase"]),
        (r"다가(?<=\w다가)()(?=도\b)", "", REASONS["phrase"]),
        (r"요(?<=\w이()요)\b", "", REASONS["phrase"]),
        ("데(?<=[았었였했겠]는()데)(?=[ ,])(?! [대있따비반])", "", REASONS["phrase"]),
        (f"냐(?<={_RIEUL}()[소쏘]냐)", "", REASONS["phrase"]),
        (r"같(?<=\w()같)(?:(?<![와과다랑]같)|(?<=[바나판소]다같))(?=이\b)", "", REASONS["phrase"]),
        (r"입(?<=\w()입)(?=니[다까])", "", REASONS["phrase"]),
        (r"할(?<=\b다()할)", "", REASONS["phrase"]),
        # Two words, however they are written.
        ("뿐만(?<![가-힣]뿐만)(?<![가-힣] 뿐만)()(?=아니)", " ", REASONS["phrase"]),
        ("여러()(?=분야)", " ", REASONS["phrase"]),
        ("같(?<=다()같)(?<![바나판소]다같)(?=이)", " ", REASONS["phrase"]),
        ("모두()(?=다(?![.!?]))", " ", REASONS["phrase"]),
        ("야(?<=[어여아려해]야)()(?=하[겠고는며였지]|한다|합니|했)", " ", REASONS["auxiliary"]),
        ("고야()(?=말[겠았것]|만다)", " ", REASONS["auxiliary"]),
        (f"봐(?<={_RIEUL}[가까]()봐)", " ", REASONS["auxiliary"]),
        (f"말(?<={_RIEUL}[가까]()말)(?=[가까])", " ", REASONS["auxiliary"]),
        (f"건(?<={_RIEUL}()건)(?<!물건)(?=데|가요)", " ", REASONS["dependent"]),
        # The adverbs of negation.
        (f"안()(?={_NEGATED})", " ", REASONS["phrase"]),
        ("안(?:(?<=[은는을를]안)|(?<=[은는을를] 안))()(?=했|한다|합니|하[고는면겠])", " ", REASONS["phrase"]),
        (f"못(?<!잘못)()(?={_NEGATED}|받|본[ 척체]|이[겨긴]|가[진졌])(?!났|난다)", " ", REASONS["phrase"]),
        # Dependent nouns and auxiliaries of speech, which the network seldom saw.
        (f"테(?<={_RIEUL}()테)(?<!이를테)(?=[다면야지]|니(?! ?스))", " ", REASONS["dependent"]),
        ("바(?<=[갈할둘볼될을]()바)(?=[를가도] (?:모르|몰[라랐]|알[수지 ]|없))", " ", REASONS["dependent"]),
        (f"듯(?<={_RIEUL}()듯)(?= ?말 ?듯)", " ", REASONS["dependent"]),
        ("만(?:(?<=[0-9][년일분초]만)|(?<=[0-9](?:개월|시간)만))(?<=()만)(?=에)", " ", REASONS["dependent"]),
        ("지(?<=[한된난온간은린진운]()지)(?= [0-9]{1,3} ?(?:개월|시간|[년일분]) ?만에)", " ", REASONS["dependent"]),
        ("던(?<!런던)()(?=차[에였])", " ", REASONS["dependent"]),
        ("고(?<![타들]고)()(?=나(?:면|서|니))", " ", REASONS["auxiliary"]),
        (f"나(?:(?<={_PAST}나)|(?<=[없오]나))()(?=보[다군네]|봐)", " ", REASONS["auxiliary"]),
        ("보(?<=[을할갈볼줄둘될][가까]()보)(?=다)", " ", REASONS["auxiliary"]),
        (f"번(?<={_RIEUL}번)(?<![일칠팔열]번)( )(?=하[였다]|했|한다)", "", _SEEMING),
        (f"여(?<=()여){_AFTER_A_ROUND_NUMBER}", "", REASONS["unit"]),
        (f"여{_AFTER_A_ROUND_NUMBER}()", " ", REASONS["unit"]),
        (f"[만억조](?<=[0-9십백천].)()(?={_COUNTED})", " ", REASONS["unit"]),
        ("대(?<=[0-9]대)()(?=혁명|원칙|과업|헌장|요소|전선)", " ", REASONS["unit"]),
        (f"[듯만법척체](?:{_AFTER_A_VERB})( ?)(?={_HADA})", "", _SEEMING),
    ],
}
_LISTED = [(form.split(" "), REASONS[reason]) for form, reason in read_table("curated/gaps")]
_LISTED_FINDER = Finder("".join(words) for words, _ in _LISTED)
_compiled = cache(re.compile)


@cache
def _by_first_character(to: Norm) -> list[tuple[str, FixedGap]]:
    """A pattern that starts with a syllable or sign is neither run nor compiled for a text without it."""
    return [("" if row[0][0].isascii() else row[0][0], row) for row in _FIXED[to] + beside_signs.FIXED[to]]


def fixed_gaps(text: str, to: Norm) -> Iterator[tuple[int, str, Reason]]:
    """The offset of the character after each fixed gap, what the gap must hold, and why."""
    for pattern, wanted, reason in [row for first, row in _by_first_character(to) if first in text]:
        for match in _compiled(pattern).finditer(text):
            yield match.end(1), wanted, reason
    if to == "sk":
        yield from beside_signs.nouns_after_quotes(text)
        yield from ((offset, "", _COMPOUND_VERB) for offset in compound_verbs.inner_gaps(text))
        for number, offset, _ in _LISTED_FINDER.find(text):
            words, reason = _LISTED[number]
            if len(words) == 1:
                yield from ((offset + place, "", reason) for place in range(1, len(words[0])))
            else:
                yield from ((offset + place, " ", reason) for place in accumulate(map(len, words[:-1])))
