version: 2

_notes:
  - &lapack >-
    The result is computed by LAPACK on the host, since MindSpore lacks kernels or gradients for decompositions; a
    second derivative raises
  - &singular >-
    The result is computed by LAPACK on the host, since MindSpore's inverse returns numbers for a singular matrix; a
    second derivative raises
  - &signs >-
    The result is computed by LAPACK on the host, where each vector may come out with the opposite sign or another
    phase; a second derivative raises
  - &determinant >-
    The result is computed by LAPACK on the host, since MindSpore's det has a wrong gradient for singular and complex
    matrices; a second derivative raises
  - &composed The result is composed from matmul, so that it has a gradient on every device
  - &retired PyTorch has removed this function; it is computed as it was before

torch.linalg.LinAlgError:
  aliases: [torch._C._LinAlgError]
  kind: class
  support: LinAlgError
  note: MindSpore raises no error of its own for a singular matrix
  samples:
    - code: |
        try:
            result = torch.linalg.inv(torch.ones(2, 2))
        except torch.linalg.LinAlgError:
            result = torch.zeros(1)

torch.inverse:
  forms: [function, method, out]
  sig: input
  counterpart: ops.inverse
  support: inverse
  note: *singular
  samples: ["spd(3,3)", "c64(2,2,2)"]

torch.linalg.inv:
  forms: [function, out]
  sig: A
  counterpart: ops.inverse
  support: linalg_inv
  note: *singular
  samples: ["spd(3,3)"]

torch.linalg.inv_ex:
  forms: [function, out]
  sig: A, *, check_errors=False
  support: inv_ex
  note: *singular
  returns: {inverse: tensor, info: narrow_tensor}
  samples:
    - "spd(3,3)"
    - code: "result = torch.linalg.inv_ex(torch.ones(2, 2)).info"

torch.linalg.solve:
  forms: [function, out]
  sig: A, B, *, left=True
  support: linalg_solve
  note: *lapack
  samples: ["spd(3,3), f32(2,3,4)", "f64(2,3,3), f64(2,3)", "c64(3,3), c64(2,3), left=False"]

torch.linalg.solve_ex:
  forms: [function, out]
  sig: A, B, *, left=True, check_errors=False
  support: solve_ex
  note: *lapack
  returns: {result: tensor, info: narrow_tensor}
  samples: ["spd(3,3), f32(3)"]

torch.linalg.solve_triangular:
  forms: [function, out]
  sig: input, B, *, upper, left=True, unitriangular=False
  support: solve_triangular
  note: *lapack
  differs:
    nan: &solve_triangular_nan {why: a NaN or an infinity spoils other elements of the result, shows: [values], routes: [support]}
  samples:
    - "spd(3,3), f32(2,3,2), upper=True"
    - "c64(3,3), c64(2,3), upper=False, left=False, unitriangular=True"

torch.triangular_solve:
  forms: [function, method, out]
  sig: input, A, upper=True, transpose=False, unitriangular=False
  support: triangular_solve
  note: *lapack
  returns: {solution: tensor, cloned_coefficient: tensor}
  differs: {nan: *solve_triangular_nan}
  samples: ["f32(3,2), spd(3,3)", "f32(2,3,2), f32(3,3), False, True, True"]

torch.linalg.lstsq:
  forms: [function, out]
  sig: input, b, rcond=None, *, driver=None
  support: linalg_lstsq
  sized_by: [any]
  note: *lapack
  returns: {solution: tensor, residuals: tensor, rank: int_tensor, singular_values: tensor}
  differs:
    empty: {why: "For a matrix with no columns, PyTorch's residuals are zero", shows: [values], routes: [support]}
  samples: ["f64(5,3), f64(5,2)", "f64(2,2,4), f64(2,2), driver='gelsd'", "f64(4,2), f64(4,3), driver='gels'"]

torch.linalg.tensorinv:
  forms: [function, out]
  sig: input, ind=2
  support: tensorinv
  note: *singular
  samples: ["f64(2,2,4)", "f64(4,2,2), ind=1"]

torch.linalg.tensorsolve:
  forms: [function, out]
  sig: input, other, dims=None
  support: tensorsolve
  note: *lapack
  samples: ["f64(2,2,4), f64(2,2)", "f64(4,2,2), f64(2,2), dims=(0,)"]

torch.det:
  forms: [function, method]
  sig: input
  counterpart: ops.det
  support: det
  note: *determinant
  samples:
    - "f32(2,3,3)"
    - "c64(3,3)"
    - code: "result = torch.det(f32(2,1) * torch.tensor([1.0, 2.0]))"

torch.linalg.det:
  forms: [function, out]
  sig: A
  counterpart: ops.det
  support: linalg_det
  note: *determinant
  samples: ["f32(3,3)"]

torch.logdet:
  forms: [function, method]
  sig: input
  support: logdet
  note: *determinant
  samples: ["spd(3,3)", "f64(4,2,2)", "c64(2,2)"]

torch.slogdet:
  forms: [function, method, out]
  sig: input
  support: slogdet
  note: *determinant
  returns: {sign: tensor, logabsdet: real_tensor}
  samples: ["f64(2,3,3)", "c64(3,3)"]

torch.linalg.slogdet:
  forms: [function, out]
  sig: A
  support: linalg_slogdet
  note: *determinant
  returns: {sign: tensor, logabsdet: real_tensor}
  differs:
    nan: {why: the sign of a matrix that holds NaN is arbitrary, shows: [values], routes: [support]}
  samples: ["spd(3,3)"]

torch.matrix_power:
  forms: [function, method, out]
  aliases: [torch.linalg.matrix_power]
  sig: input, n
  support: matrix_power
  note: *composed
  samples: ["f32(2,3,3), 5", "spd(3,3), -2", "f32(2,2), n=0"]

torch.matrix_exp:
  forms: [function, method]
  aliases: [torch.linalg.matrix_exp]
  sig: input
  support: matrix_exp
  note: *lapack
  samples: ["f32(2,3,3)", "c64(2,2)"]

torch.linalg.cond:
  forms: [function, out]
  sig: input, p=None
  support: linalg_cond
  note: *lapack
  samples: ["spd(3,3)", "f64(2,3,3), 'fro'", "f64(3,4), p=-2"]

torch.linalg.vander:
  sig: x, *, N=None
  support: linalg_vander
  note: MindSpore's vander takes no batch of vectors
  returns: number_tensor
  samples: ["f32(2,3)", "i32(3), N=4"]

torch.linalg.diagonal:
  sig: A, *, offset=0, dim1=-2, dim2=-1
  template: ms_support.diagonal($A, $offset, $dim1, $dim2)
  returns: view
  sized_by: [any]
  samples: ["f32(2,3,4)", "f32(2,3,4), offset=1, dim1=0"]

torch.cholesky:
  forms: [function, method, out]
  aliases: [torch.linalg.cholesky]
  sig: input, upper=False
  counterpart: ops.cholesky
  support: cholesky
  note: *lapack
  samples:
    - "spd(3,3)"
    - "spd(3,3), upper=True"
    - code: |
        a = c64(2,3,3)
        result = torch.linalg.cholesky(a @ a.conj().transpose(1, 2) + torch.eye(3))

torch.linalg.cholesky_ex:
  forms: [function, out]
  sig: input, *, upper=False, check_errors=False
  support: cholesky_ex
  note: *lapack
  returns: {L: tensor, info: narrow_tensor}
  differs:
    kink: {why: "For a singular matrix, inf and NaN spoil other elements", shows: [gradient], routes: [support]}
    nan: *solve_triangular_nan
  samples:
    - "spd(3,3), upper=True"
    - code: "result = torch.linalg.cholesky_ex(torch.ones(3, 3)).info"

torch.cholesky_solve:
  forms: [function, method, out]
  sig: input, input2, upper=False
  support: cholesky_solve
  note: *lapack
  samples: ["f32(2,3,2), spd(3,3)", "f32(3,1), spd(3,3), upper=True"]

torch.cholesky_inverse:
  forms: [function, method, out]
  sig: input, upper=False
  support: cholesky_inverse
  note: *lapack
  differs: {nan: *solve_triangular_nan}
  samples: ["spd(3,3)", "spd(3,3), True"]

torch.lu:
  forms: [function, method, out]
  aliases: [torch.functional.lu]
  sig: A, pivot=True, get_infos=False
  support: lu
  note: *lapack
  returns: any_tensors
  samples: ["f64(3,3)", "f64(2,4,3), get_infos=True"]

torch.linalg.lu:
  forms: [function, out]
  sig: A, *, pivot=True
  support: linalg_lu
  note: *lapack
  returns: {P: tensor, L: tensor, U: tensor}
  samples: ["f64(2,3,4)", "c64(4,2)"]

torch.linalg.lu_factor:
  forms: [function, out]
  sig: A, *, pivot=True
  support: lu_factor
  note: *lapack
  returns: {LU: tensor, pivots: narrow_tensor}
  samples: ["f64(3,3)"]

torch.linalg.lu_factor_ex:
  forms: [function, out]
  sig: A, *, pivot=True, check_errors=False
  support: lu_factor_ex
  note: *lapack
  returns: {LU: tensor, pivots: narrow_tensor, info: narrow_tensor}
  samples: ["f64(2,3,2)"]

torch.lu_unpack:
  forms: [function, out]
  sig: LU_data, LU_pivots, unpack_data=True, unpack_pivots=True
  support: lu_unpack
  note: *lapack
  returns: {P: tensor, L: tensor, U: tensor}
  sized_by: [any]
  dtype_from: [LU_data]
  differs:
    empty: {why: "Pivots are applied even to a matrix with no elements, and raise if they are past its last row", shows: [raises, values], routes: [support]}
    nan: *solve_triangular_nan
  samples:
    - "f32(3,4), torch.tensor([2, 3, 3], dtype=torch.int32)"
    - "f32(3,3), torch.tensor([2, 3, 3], dtype=torch.int32), unpack_pivots=False"

torch.linalg.lu_solve:
  forms: [function, out]
  sig: LU, pivots, B, *, left=True, adjoint=False
  support: linalg_lu_solve
  note: *lapack
  differs:
    kink: {why: "For a singular matrix, inf and NaN spoil other elements", shows: [values], routes: [support]}
    nan: *solve_triangular_nan
  samples:
    - "spd(3,3), torch.tensor([2, 3, 3], dtype=torch.int32), f32(3,2)"
    - "spd(3,3), torch.tensor([2, 3, 3], dtype=torch.int32), f32(2,3), left=False, adjoint=True"

torch.lu_solve:
  forms: [function, method, out]
  sig: input, LU_data, LU_pivots
  support: lu_solve
  note: *lapack
  samples: ["f32(2,3,2), spd(3,3), torch.tensor([2, 3, 3], dtype=torch.int32)"]

torch.linalg.ldl_factor:
  forms: [function, out]
  sig: input, *, hermitian=False
  support: ldl_factor
  note: *lapack
  returns: {LD: tensor, pivots: narrow_tensor}
  samples:
    - code: "result = torch.linalg.ldl_factor(f32(4,4).detach())"

torch.linalg.ldl_factor_ex:
  forms: [function, out]
  sig: input, *, hermitian=False, check_errors=False
  support: ldl_factor_ex
  note: *lapack
  returns: {LD: tensor, pivots: narrow_tensor, info: narrow_tensor}
  samples:
    - code: "result = torch.linalg.ldl_factor_ex(spd(3,3).detach(), hermitian=True)"

torch.linalg.ldl_solve:
  forms: [function, out]
  sig: LD, pivots, B, *, hermitian=False
  support: ldl_solve
  note: *lapack
  samples:
    - code: |
        factors = torch.linalg.ldl_factor(f64(4,4).detach())
        result = torch.linalg.ldl_solve(*factors, f64(2,4,3).detach())

torch.linalg.qr:
  forms: [function, out]
  sig: A, mode='reduced'
  support: linalg_qr
  note: *lapack
  returns: {Q: tensor, R: tensor}
  sized_by: [any]
  samples:
    - "f64(2,4,3)"
    - "c64(2,4), 'complete'"
    - code: "result = torch.linalg.qr(f32(4,2).detach(), mode='r')"

torch.qr:
  forms: [function, method, out]
  sig: input, some=True
  support: qr
  note: *lapack
  returns: {Q: tensor, R: tensor}
  samples:
    - "f64(4,3)"
    - code: "result = f32(4,2).detach().qr(some=False)"

torch.geqrf:
  forms: [function, method, out]
  sig: input
  support: geqrf
  note: *lapack
  returns: {a: tensor, tau: tensor}
  samples:
    - code: "result = torch.geqrf(f32(2,4,3).detach())"

torch.linalg.householder_product:
  forms: [function, out]
  sig: input, tau
  support: householder_product
  note: *composed
  samples: ["f64(2,4,3), f64(2,2)", "c64(3,2), c64(2)"]

torch.orgqr:
  forms: [function, method, out]
  sig: input, input2
  support: orgqr
  note: *composed
  samples: ["f64(4,3), f64(3)"]

torch.ormqr:
  forms: [function, method, out]
  sig: input, input2, input3, left=True, transpose=False
  support: ormqr
  note: *composed
  samples: ["f64(4,3), f64(3), f64(4,2)", "f64(3,2), f64(2), f64(4,3), False, True"]

torch.linalg.eigh:
  forms: [function, out]
  sig: input, UPLO='L'
  support: eigh
  note: *signs
  returns: {eigenvalues: real_tensor, eigenvectors: tensor}
  samples:
    - code: |
        values, vectors = torch.linalg.eigh(f64(2,3,3), 'U')
        result = values, vectors.abs()

torch.linalg.eigvalsh:
  forms: [function, out]
  sig: input, UPLO='L'
  support: eigvalsh
  note: *lapack
  returns: real_float_tensor
  differs:
    kink: &eigvalsh_kink {why: "Where singular values or eigenvalues repeat, the gradient depends on an arbitrary basis", shows: [gradient], routes: [support]}
  samples: ["spd(3,3)", "c64(3,3), UPLO='U'"]

torch.linalg.eig:
  forms: [function, out]
  sig: input
  support: linalg_eig
  note: *signs
  returns: {eigenvalues: complex_tensor, eigenvectors: complex_tensor}
  samples:
    - code: |
        values, vectors = torch.linalg.eig(f64(2,3,3))
        result = values, vectors.abs()

torch.linalg.eigvals:
  forms: [function, out]
  sig: input
  support: eigvals
  note: *lapack
  returns: complex_tensor
  samples: ["f64(3,3)"]

torch.linalg.svd:
  forms: [function, out]
  sig: A, full_matrices=True, *, driver=None
  support: linalg_svd
  note: *signs
  returns: {U: tensor, S: real_tensor, Vh: tensor}
  samples:
    - code: "result = [part.abs() for part in torch.linalg.svd(f64(2,4,3), False)]"
    - code: |
        u, s, vh = torch.linalg.svd(c64(2,3))
        result = s, u @ vh[:2]

torch.svd:
  forms: [function, method, out]
  sig: input, some=True, compute_uv=True
  look_alikes: {ops.svd: "it returns S, U, V in that order"}
  support: svd
  note: *signs
  returns: {U: tensor, S: real_tensor, V: tensor}
  samples:
    - code: "result = [part.abs() for part in torch.svd(f64(3,4))]"
    - code: "result = f32(3,2).svd(compute_uv=False)"

torch.linalg.svdvals:
  forms: [function, out]
  sig: A, *, driver=None
  support: svdvals
  note: *lapack
  returns: real_float_tensor
  differs: {kink: *eigvalsh_kink}
  samples: ["f32(2,3,4)"]

torch.svd_lowrank:
  sig: A, q=6, niter=2, M=None
  support: svd_lowrank
  note: &exact The result is the exact truncated decomposition, which PyTorch approximates from a random start
  returns: [tensor, tensor, tensor]
  samples:
    - code: "result = [part.abs() for part in torch.svd_lowrank(f64(5,3), q=3, M=f64(5,3))]"

torch.pca_lowrank:
  sig: A, q=None, center=True, niter=2
  support: pca_lowrank
  note: *exact
  returns: [tensor, tensor, tensor]
  samples:
    - code: "result = [part.abs() for part in torch.pca_lowrank(f64(5,3))]"

torch.linalg.matrix_rank:
  forms: [function, out]
  sig: input, tol=None, hermitian=False, *, atol=None, rtol=None
  support: matrix_rank
  note: *lapack
  returns: int_tensor
  differs:
    nan: &matrix_rank_nan {why: "A matrix with NaN or an infinity raises an error, even if it is `hermitian`", shows: [raises], routes: [support]}
  samples:
    - "f32(2,3,4)"
    - "f32(4,4), 1.0, True"
    - "torch.ones(3, 4), atol=torch.tensor(0.1), rtol=torch.tensor(0.0)"

torch.linalg.pinv:
  forms: [function, out]
  sig: input, rcond=None, hermitian=False, *, atol=None, rtol=None
  support: pinv
  note: *lapack
  differs:
    autocast: {why: "With `hermitian`, the result stays float32 under autocast, where PyTorch's last product is in half precision", shows: [dtype]}
    kink: {why: "With `hermitian`, PyTorch's gradient also reads the triangle that the result ignores", shows: [gradient], routes: [support]}
    nan: *matrix_rank_nan
  samples: ["f64(2,3,4)", "c64(4,2), rtol=0.5", "spd(3,3), hermitian=True"]

torch.pinverse:
  forms: [function, method]
  sig: input, rcond=1e-15
  support: pinverse
  note: *lapack
  samples: ["f64(4,3)"]

torch.lobpcg:
  unsupported: {why: There is no iterative eigensolver, advice: take the first or last k columns of torch.linalg.eigh}

# PyTorch refuses the calls below, so on its side each sample runs the documented replacement.

torch.symeig:
  forms: [function, method, out]
  sig: input, eigenvectors=False, upper=True
  support: symeig
  note: *retired
  returns: {eigenvalues: tensor, eigenvectors: tensor}
  samples:
    - code: |
        x = f32(3,3)
        result = torch.linalg.eigvalsh(x, 'U') if type(x).__module__ == 'torch' else torch.symeig(x)[0]

torch.eig:
  forms: [function, method, out]
  sig: input, eigenvectors=False
  support: eig
  note: *retired
  returns: {eigenvalues: tensor, eigenvectors: tensor}
  differs:
    signature: PyTorch has removed the function, and keeps a stub that raises
  samples:
    - code: |
        x = f64(3,3)
        result = torch.view_as_real(torch.linalg.eigvals(x)) if type(x).__module__ == 'torch' else torch.eig(x, True)[0]

torch.solve:
  forms: [function, method, out]
  aliases: [torch.gesv]
  sig: input, A
  support: solve
  note: *retired
  returns: {solution: tensor, LU: tensor}
  samples:
    - code: |
        x, a = f32(3,2), spd(3,3)
        result = torch.linalg.solve(a, x) if type(x).__module__ == 'torch' else torch.solve(x, a)[0]
    - code: |
        x, a = f32(3,2), spd(3,3)
        result = torch.linalg.solve(a, x) if type(x).__module__ == 'torch' else x.solve(a)[0]

torch.matrix_rank:
  forms: [function, out]
  sig: input, tol=None, symmetric=False
  support: old_matrix_rank
  note: *retired
  returns: int_tensor
  samples:
    - code: |
        x = f32(3,4)
        result = torch.linalg.matrix_rank(x) if type(x).__module__ == 'torch' else torch.matrix_rank(x)

torch.lstsq:
  aliases: [torch.gels, torch.Tensor.lstsq]
  unsupported:
    why: PyTorch has removed this function
    advice: write torch.linalg.lstsq(A, B).solution, with the arguments swapped
