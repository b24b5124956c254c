//! `distance_to_tower` against the loop that takes one disc at a time.

use grundy::Natural;
use grundy::hanoi::{MAX_DISCS, Peg, distance_to_tower};

fn disc_by_disc(letters: &[u8], peg: Peg) -> Natural {
    let mut goal = peg.index() as u8;
    letters.iter().rfold(Natural::ZERO, |moves, letter| {
        let peg = letter.to_ascii_uppercase() - b'A';
        let misplaced = peg != goal;
        if misplaced {
            goal = 3 - goal - peg;
        }
        (moves << 1) + u8::from(misplaced)
    })
}

#[test]
fn every_length_matches_the_plain_loop() {
    let mut rng = fastrand::Rng::with_seed(1);
    for discs in 0..=200 {
        for _ in 0..40 {
            let letters: Vec<u8> = (0..discs).map(|_| b"ABCabc"[rng.usize(..6)]).collect();
            for peg in [Peg::A, Peg::B, Peg::C] {
                assert_eq!(distance_to_tower(&letters, peg).unwrap(), disc_by_disc(&letters, peg));
            }
        }
    }
}

#[test]
fn every_other_byte_is_refused_in_every_place() {
    for discs in [1, 15, 16, 17, 63, 64, 65, 130] {
        for place in 0..discs {
            for byte in (0..=u8::MAX).filter(|byte| !b"ABCabc".contains(byte)) {
                let mut letters = vec![b'B'; discs];
                letters[place] = byte;
                let error = distance_to_tower(&letters, Peg::A).unwrap_err().to_string();
                assert!(error.contains(&format!("disc {},", place + 1)), "{error}");
            }
        }
    }
}

#[test]
fn a_fourth_peg_and_too_many_discs_are_refused() {
    assert!(distance_to_tower(b"AB", Peg::D).is_err());
    assert!(distance_to_tower(b"", Peg::D).is_err());
    assert!(distance_to_tower(&vec![b'A'; MAX_DISCS + 1], Peg::A).is_err());
}
