use std::fs;

use super::*;

#[test]
fn a_write_that_fails_half_way_leaves_the_earlier_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("take.json");
    fs::write(&path, "earlier").unwrap();
    let outcome = save_atomically(&path, |file| {
        file.write_all(&[0; 1 << 20])?;
        Err(io::Error::from(io::ErrorKind::StorageFull))
    });
    assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::StorageFull);
    assert_eq!(fs::read(&path).unwrap(), b"earlier");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn a_link_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let [real, link] = ["real", "link"].map(|name| folder.path().join(name));
    fs::write(&real, "earlier").unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    save_atomically(&link, |file| file.write_all(b"later")).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&real).unwrap(), b"later");
}

#[test]
#[cfg(unix)]
fn a_link_to_a_file_that_is_still_to_be_made_is_followed() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link");
    std::os::unix::fs::symlink("real", &link).unwrap();
    save_atomically(&link, |file| file.write_all(b"new")).unwrap();
    assert_eq!(fs::read(folder.path().join("real")).unwrap(), b"new");
}

#[test]
#[cfg(unix)]
fn a_private_file_stays_private_and_a_read_only_one_is_refused() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("take.json");
    fs::write(&path, "earlier").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    save_atomically(&path, |file| file.write_all(b"later")).unwrap();
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    fs::set_permissions(&path, fs::Permissions::from_mode(0o444)).unwrap();
    assert!(matches!(check_place(&path), Err(PlaceError::ReadOnly)));
    assert!(save_atomically(&path, |file| file.write_all(b"last")).is_err());
    assert_eq!(fs::read(&path).unwrap(), b"later");
}

#[test]
fn finished_work_that_cannot_be_moved_into_place_is_kept_and_the_error_says_where() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("song.mp4");
    let staging = Staging::beside(&path).unwrap();
    fs::write(staging.piece(0), "an hour of rendering").unwrap();
    fs::create_dir(&path).unwrap();
    let error = staging.publish(&[path]).unwrap_err();
    let PublishError::Kept { kept, .. } = &error else { panic!("{error}") };
    assert_eq!(fs::read(kept).unwrap(), b"an hour of rendering");
    assert!(kept.ends_with("song.mp4") && error.to_string().contains(kept.to_str().unwrap()));
}

#[test]
fn a_new_file_never_replaces_another() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    save_new(&path, b"first").unwrap();
    assert_eq!(save_new(&path, b"second").unwrap_err().kind(), io::ErrorKind::AlreadyExists);
    assert_eq!(fs::read(&path).unwrap(), b"first");
}

#[test]
fn the_next_save_clears_what_a_killed_one_left_and_nothing_that_is_in_use_or_kept() {
    let folder = tempfile::tempdir().unwrap();
    let [killed, kept] =
        [".retrograde-killed", ".retrograde-kept"].map(|it| folder.path().join(it));
    for (left, file) in [(&killed, ".lock"), (&killed, "piece-0"), (&kept, "film.mp4")] {
        fs::create_dir_all(left).unwrap();
        fs::write(left.join(file), "").unwrap();
    }
    let in_use = Staging::beside(&folder.path().join("other.mp4")).unwrap();
    save_atomically(&folder.path().join("take.json"), |file| file.write_all(b"{}")).unwrap();
    assert_eq!([killed.exists(), kept.exists(), in_use.folder().exists()], [false, true, true]);
}
