//! The names of tracks, whose encoding MIDI does not state.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS};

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

/// Each track's name, on one line. A name that is not UTF-8 is read in the encoding that best
/// explains all such text in the file, lyrics too, since one name is little to go on.
pub(super) fn read(tracks: &[RawTrack]) -> Vec<String> {
    let names = tracks.iter().map(|track| track.name.unwrap_or_default());
    let texts = names.clone().chain(tracks.iter().flat_map(|track| track.texts.iter().copied()));
    let legacy = texts.filter(|text| str::from_utf8(text).is_err());
    let mut sample = Vec::new();
    for text in legacy {
        if sample.len() < ENOUGH {
            sample.extend(text.iter().chain(b"\n"));
        }
    }
    let encoding = by_vocabulary(&sample).unwrap_or_else(|| by_statistics(&sample));
    let decode = |name| {
        let name = str::from_utf8(name).map_or_else(|_| encoding.decode(name).0, Into::into);
        name.replace(|letter: char| letter.is_control() || letter == '\u{FEFF}', " ").trim().into()
    };
    names.map(decode).collect()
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
