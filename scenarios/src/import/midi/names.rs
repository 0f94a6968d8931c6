//! The names and the lyrics of tracks, whose encoding MIDI does not state.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::track::RawTrack;

/// Bytes of a file's text that are enough to tell its encoding by.
const ENOUGH: usize = 1 << 14;

/// Words of which tracks' names are made: piano, melody, accompaniment, the hands, and so on. Two
/// or three such letters are too few for statistics, being as good Korean as they are Chinese.
const VOCABULARY: [(&Encoding, &str); 4] = [
    (SHIFT_JIS, "ピアノ メロディ 旋律 伴奏 和音 右手 左手 ベース ギター ドラム トラック 無題"),
    (GBK, "钢琴 提琴 旋律 伴奏 和弦 和声 右手 左手 贝司 贝斯 吉他 弦乐 长笛 人声 打击 音轨 轨道"),
    (BIG5, "鋼琴 提琴 旋律 伴奏 和弦 和聲 右手 左手 貝斯 吉他 弦樂 長笛 人聲 打擊 音軌"),
    (EUC_KR, "피아노 멜로디 선율 반주 화음 오른손 왼손 베이스 기타 드럼 트랙"),
];

/// The encodings that one stray byte rules out.
const STRICT: [&Encoding; 7] = [SHIFT_JIS, GBK, BIG5, EUC_KR, EUC_JP, WINDOWS_1251, WINDOWS_1252];

/// One text in so many may be damaged, and at least one, without that deciding the encoding.
const DAMAGED: usize = 10;

/// Reads the texts of one file.
pub(super) struct TextDecoder(&'static Encoding);

impl TextDecoder {
    /// What is not UTF-8 is read in the encoding that best explains all such text in the file,
    /// lyrics too, since one name is little to go on.
    pub fn of(tracks: &[RawTrack]) -> Self {
        let names = tracks.iter().filter_map(|track| track.name);
        let texts =
            names.chain(tracks.iter().flat_map(|track| track.texts.iter().map(|it| it.bytes)));
        let mut length = 0;
        let is_wanted = |text: &&[u8]| {
            let so_far = length;
            length += text.len();
            so_far < ENOUGH
        };
        let legacy: Vec<_> =
            texts.filter(|it| str::from_utf8(it).is_err()).take_while(is_wanted).collect();
        let without_damaged = |&encoding: &&'static Encoding| {
            let sound: Vec<_> =
                legacy.iter().copied().filter(|it| is_text_in(encoding, it)).collect();
            let is_slight =
                (1..=(legacy.len() / DAMAGED).max(1)).contains(&(legacy.len() - sound.len()));
            is_slight && !sound.is_empty() && guess(&sound) == encoding
        };
        let certain = by_vocabulary(&legacy.join(&b'\n'));
        Self(
            certain
                .or_else(|| STRICT.into_iter().find(without_damaged))
                .unwrap_or_else(|| guess(&legacy)),
        )
    }

    /// A text, on one line.
    pub fn line(&self, bytes: &[u8]) -> String {
        let text = str::from_utf8(bytes).map_or_else(|_| self.0.decode(bytes).0, Into::into);
        text.replace(|letter: char| letter.is_control() || letter == '\u{FEFF}', " ")
    }
}

fn is_text_in(encoding: &'static Encoding, bytes: &[u8]) -> bool {
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
    text.is_some_and(|text| {
        !text.contains(|letter: char| letter.is_control() && !letter.is_ascii())
    })
}

fn guess(texts: &[&[u8]]) -> &'static Encoding {
    let mut sample = texts.join(&b'\n');
    sample.push(b'\n');
    by_vocabulary(&sample).unwrap_or_else(|| by_statistics(&sample))
}

fn by_vocabulary(sample: &[u8]) -> Option<&'static Encoding> {
    let is_in = |(encoding, words): &(&'static Encoding, &str)| {
        let text = encoding.decode_without_bom_handling_and_without_replacement(sample);
        text.is_some_and(|text| words.split(' ').any(|word| text.contains(word)))
    };
    VOCABULARY.into_iter().find(is_in).map(|(encoding, _)| encoding)
}

fn by_statistics(sample: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, true);
    detector.guess(None, Utf8Detection::Deny)
}
