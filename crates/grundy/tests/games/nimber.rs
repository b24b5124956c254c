use grundy::{Natural, Nimber};

fn random_nimber(random: &mut fastrand::Rng) -> Nimber {
    let bytes: Vec<u8> = (0..[1, 2, 4, 8, 8, 9, 16, 40][random.usize(..8)]).map(|_| random.u8(..)).collect();
    Nimber::new(Natural::from_le_bytes(&bytes))
}

#[test]
fn small_products_match_the_definition_by_mex() {
    const END: usize = 48;
    let mut table = [[0; END]; END];
    for (x, y) in (0..END).flat_map(|x| (0..END).map(move |y| (x, y))) {
        let mut seen = [false; 257];
        (0..x).for_each(|a| (0..y).for_each(|b| seen[table[a][b] ^ table[a][y] ^ table[x][b]] = true));
        table[x][y] = seen.iter().position(|seen| !seen).unwrap();
        assert_eq!(Nimber::new(x) * Nimber::new(y), Nimber::new(table[x][y]));
    }
}

/// With the field axioms, these two rules fix every product.
#[test]
fn fermat_powers_multiply_as_conway_proved() {
    let mut random = fastrand::Rng::with_seed(5);
    for width in (0..10).map(|level| 1 << level) {
        let power = Natural::ONE << width;
        assert_eq!(Nimber::new(power.clone()) * Nimber::new(power.clone()), Nimber::new(&power * 3u8 / 2u8));
        for _ in 0..50 {
            let smaller = random_nimber(&mut random).value() % &power;
            assert_eq!(
                Nimber::new(power.clone()) * Nimber::new(smaller.clone()),
                Nimber::new(&power * smaller)
            );
        }
    }
}

#[test]
fn the_field_axioms_hold_at_every_width() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..3000 {
        let [a, b, c] = [(); 3].map(|()| random_nimber(&mut random));
        assert_eq!(&a * &b, &b * &a);
        assert_eq!(&(&a * &b) * &c, &a * &(&b * &c));
        assert_eq!(&a * &(&b ^ &c), (&a * &b) ^ (&a * &c));
        assert_eq!(a.inverse().map(|inverse| &inverse * &a), (a != Nimber::ZERO).then(|| Nimber::from(1)));
    }
}
