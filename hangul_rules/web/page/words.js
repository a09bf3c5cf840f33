// Everything that the page says: English first, then Korean.
export const WORDS = {
  tagline: ["Convert Korean between the North's norm and the South's", "남과 북의 어문 규범 사이에서 글을 바꿉니다"],
  otherLanguage: ["한국어", "English"],
  nk: ["North", "북 (문화어)"],
  sk: ["South", "남 (표준어)"],
  reverse: ["Reverse", "방향 바꾸기"],
  auto: ["Detect the direction", "방향 자동 감지"],
  detected_nk: ["Reads as Northern", "북의 글로 보입니다"],
  detected_sk: ["Reads as Southern", "남의 글로 보입니다"],
  detected_mixed: ["Mixes both norms", "두 규범이 섞여 있습니다"],
  detected_unknown: ["Could be either", "어느 쪽인지 불분명합니다"],
  input: ["Type or paste Korean text", "바꿀 글을 쓰거나 붙여 넣으세요"],
  output: ["Converted text", "바뀐 글"],
  example: ["Try an example", "예문 보기"],
  copy: ["Copy", "복사"],
  copied: ["Copied", "복사했습니다"],
  count: ["Changes: {}", "바뀐 곳: {}"],
  hint: [
    "Select a highlight to see why, or to choose otherwise. Dotted places are doubtful. Arrow keys move between them.",
    "표시된 곳을 고르면 까닭을 보고 다르게 바꿀 수 있습니다. 점선은 불확실한 곳입니다. 화살표 키로 옮겨 다닙니다.",
  ],
  confidence: ["{}% sure", "확신도 {}%"],
  left: ["Left as written", "그대로 두었습니다"],
  original: ["original", "원문"],
  undo: ["undo", "되돌리기"],
  suggested: ["suggested", "추천"],
  alternative: ["alternative", "다른 표기"],
  spaceAdded: ["space added", "띄어 씀"],
  spaceRemoved: ["space removed", "붙여 씀"],
  close: ["Close", "닫기"],
  rules: ["Rules", "규칙"],
  neural: ["Ask the neural model when unsure", "규칙이 불확실한 곳은 신경망 모델에 묻기"],
  keep: ["Words to keep", "그대로 둘 낱말"],
  keepHint: ["One to a line, or with commas", "한 줄에 하나씩, 또는 쉼표로 구분"],
  keepNames: ["Keep personal names", "사람 이름은 그대로 두기"],
  document: ["A whole document", "문서 통째로 바꾸기"],
  choose: ["Choose a file…", "파일 고르기…"],
  columns: ["Columns or fields", "바꿀 열 또는 필드"],
  encoding: ["Encoding", "인코딩"],
  working: ["Converting…", "바꾸는 중…"],
  done: ["Converted to the {}", "바꾼 규범: {}"],
  download: ["Download {}", "{} 내려받기"],
  needsColumns: ["Name the columns or fields to convert, with commas between.", "바꿀 열이나 필드를 쉼표로 구분해 적어 주세요."],
  needsEncoding: ["The file is not in this encoding. Choose another, or save it as UTF-8.", "파일의 인코딩이 다릅니다. 다른 것을 고르거나 UTF-8로 저장해 주세요."],
  tooLarge: ["The limit here is 20 MB. The command takes larger files.", "여기서는 20MB까지입니다. 더 큰 파일은 명령줄을 쓰세요."],
  tooLong: ["The limit here is 200,000 characters. Convert it as a document.", "여기서는 20만 자까지입니다. 문서로 올려 주세요."],
  offline: ["The server has stopped. Run hangul-rules serve again.", "서버가 멈췄습니다. hangul-rules serve를 다시 실행하세요."],
  privacy: ["Your text stays on this computer, and is never stored.", "글은 이 컴퓨터 밖으로 나가지 않으며 저장되지 않습니다."],

  initial_sound: ["Initial sound", "두음 법칙"],
  saisiot: ["Saisiot", "사이시옷"],
  endings: ["Endings", "어미"],
  spelling: ["Spelling", "맞춤법"],
  spacing: ["Spacing", "띄어쓰기"],
  vocabulary: ["Vocabulary", "어휘"],
  punctuation: ["Punctuation", "문장 부호"],
  about_initial_sound: [
    "The North keeps the ㄹ and ㄴ of Sino-Korean syllables, where the South writes ㄴ or ㅇ.",
    "북은 한자어의 ㄹ, ㄴ을 본음대로 적고, 남은 두음 법칙에 따라 ㄴ, ㅇ으로 적습니다.",
  ],
  about_saisiot: ["The South writes ㅅ inside some compounds, and the North does not.", "남은 일부 합성어에 사이시옷을 적고, 북은 적지 않습니다."],
  about_endings: ["After some vowels, the North writes -여 for the South's -어.", "어간의 모음이 ㅣ, ㅐ, ㅔ, ㅚ, ㅟ, ㅢ일 때 북은 -여, 남은 -어로 적습니다."],
  about_spelling: ["The two norms spell this differently.", "두 규범의 표기가 다른 말입니다."],
  about_spacing: ["The North writes solid much that the South writes apart.", "북은 의존 명사, 보조 용언, 한 뜻을 이루는 명사들을 붙여 쓰고, 남은 띄어 씁니다."],
  about_vocabulary: ["The two sides use different words, or the same word in another sense.", "남과 북이 다른 낱말을 쓰거나, 같은 낱말을 다른 뜻으로 씁니다."],
  about_punctuation: ["The North quotes with 《》, and the South with “”.", "따옴표로 북은 《》를, 남은 “”를 씁니다."],
};

export let language = navigator.language.startsWith("ko") ? "ko" : "en";

export function switchLanguage() {
  language = language === "ko" ? "en" : "ko";
}

export function say(key, value = "") {
  return WORDS[key][language === "ko" ? 1 : 0].replace("{}", () => value);
}
